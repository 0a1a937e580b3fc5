// Where tokens are kept. The browser holds them all, and each tab remembers which it would rather use.

const KEY = "fracas-token";

/** @param {Storage} storage */
const read = (storage) => storage.getItem(KEY)?.match(/\S+/g) ?? /** @type {string[]} */ ([]);

/** @param {Storage} storage @param {string[]} tokens */
const write = (storage, tokens) => storage.setItem(KEY, [...new Set(tokens)].join(" "));

/** The newest is first. */
export const heldTokens = () => read(localStorage);

/** Those that this tab was given or has used, so that no other tab can change its seat. */
export const tabTokens = () => read(sessionStorage);

/** @param {string} token The browser holds it, and this tab tries it before all others. */
export function holdToken(token) {
  if (!/^[!-~]+$/.test(token)) return;
  for (const storage of [localStorage, sessionStorage]) write(storage, [token, ...read(storage)]);
}

/** @param {string} token This tab tries it before any that come later. */
export const keepToToken = (token) => write(sessionStorage, [...tabTokens(), token]);

/** @param {string[]} tokens */
export function forgetTokens(tokens) {
  for (const storage of [localStorage, sessionStorage]) {
    const others = read(storage).filter((token) => !tokens.includes(token));
    write(storage, others);
  }
}

/** A link brings its token in the fragment, which no server sees. This takes it out of the tab's history too. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", `${location.pathname}#/`);
  return token;
}
