// What a person has begun and Fracas does not have yet. It outlives a reload, and belongs to one seat.

import { session } from "../shell/api.js";

const PREFIX = "fracas-kept:";

/** @param {string} name One value in the browser's storage. It reads as null when there is none. */
export function kept(name) {
  const key = `${PREFIX}${session().me.id}:${name}`;
  return {
    key,
    /** @returns {any} */
    read: () => JSON.parse(localStorage.getItem(key) ?? "null"),
    write: (/** @type {unknown} */ value) => localStorage.setItem(key, JSON.stringify(value)),
    remove: () => localStorage.removeItem(key),
  };
}

/** For signing out: a draft may hold a GM's secrets. */
export function forgetAllKept() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
