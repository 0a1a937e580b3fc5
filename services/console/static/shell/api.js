// The seats that this browser holds, and the one that this tab is using.

import { Fracas, FracasError } from "/fracas.js";
import { forgetTokens, heldTokens, tabTokens } from "./tokens.js";

/** @import { Me, System } from "../types.js" */
/** @typedef {{token: string, api: Fracas, me: Me}} Seat The admin token and an API key count as seats here. */

const BY_RIGHTS = ["gm", "player", "auditor", "spectator"];

/** @type {Map<string, Seat>} */
const identified = new Map();
/** @type {System[] | undefined} */
let systems;
/** @type {Seat | undefined} */
let current;

/** In the order in which to try them: this tab's own, then those that can do the most. */
export async function heldSeats() {
  const found = await Promise.all(heldTokens().map((token) => unlessRevoked(token, identify(token))));
  const seats = found.flatMap((seat) => seat ?? []);
  if (seats.length) systems ??= (await seats[0].api.get("/systems")).systems;
  const rank = (/** @type {Seat} */ { me }) => (me.encounter ? BY_RIGHTS.indexOf(me.role) : -1);
  const own = tabTokens().flatMap((token) => seats.filter((seat) => seat.token === token));
  return [...new Set([...own, ...seats.toSorted((a, b) => rank(a) - rank(b))])];
}

/** @param {string} token It tries for about three seconds: someone is waiting. */
export const apiOf = (token) => identified.get(token)?.api ?? new Fracas({ token, retries: 4 });

/** @param {string} token @returns {Promise<Seat>} */
async function identify(token) {
  const api = apiOf(token);
  const seat = identified.get(token) ?? { token, api, me: await api.get("/me") };
  identified.set(token, seat);
  return seat;
}

/**
 * @template Answer
 * @param {string} token It is forgotten if Fracas does not accept it.
 * @param {Promise<Answer>} asked A request that was made with it.
 */
export const unlessRevoked = (token, asked) =>
  asked.catch((error) => {
    if (statusOf(error) !== 401) throw error;
    forgetTokens([token]);
    return null;
  });

/** @param {Seat | undefined} seat */
export function sit(seat) {
  current = seat;
}

export const currentSeat = () => current;

export function session() {
  if (!current || !systems) throw new Error("Sign in first.");
  return { ...current, systems };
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
