// The client, and who is using it.

import { Fracas, FracasError } from "/fracas.js";
import { forgetToken, rememberToken, storedToken } from "./tokens.js";

/** @import { Me, System } from "../types.js" */

/** @type {{token: string, api: Fracas, me: Me, systems: System[]} | null} */
let current = null;

/** @param {string} token */
export async function signIn(token) {
  if (current?.token === token) return current.me;
  current = null;
  if (!/^[!-~]+$/.test(token)) throw new FracasError({ status: 401, code: "unauthorized", detail: "Not a token." });
  const api = new Fracas({ token, retries: 4 }); // About three seconds: someone is waiting.
  const [me, { systems }] = await Promise.all([api.get("/me"), api.get("/systems")]);
  current = { token, api, me, systems };
  rememberToken(token, !me.encounter);
  return me;
}

export function signOut() {
  forgetToken(storedToken());
  current = null;
}

export const signedIn = () => current?.me;

export function session() {
  if (!current) throw new Error("Sign in first.");
  return current;
}

/** @param {string} name */
export function systemNamed(name) {
  const system = session().systems.find((system) => system.name === name);
  if (!system) throw new Error(`This Fracas has no system called ${name}.`);
  return system;
}

/** @param {unknown} error @returns {number | undefined} */
export const statusOf = (error) => (error instanceof FracasError ? error.status : undefined);

/** @param {unknown} error Whether the same request may well succeed in a while. */
export const isOutage = (error) => error instanceof FracasError && [0, 429, 502, 503, 504].includes(error.status);

/** @param {unknown} error @returns {{field: string, detail: string}[]} */
export const faultsOf = (error) => (error instanceof FracasError && error.problem.errors) || [];
