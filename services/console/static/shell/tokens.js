// Where the token is kept. Each tab has its own, so a GM can try a player's link without being signed out.

const KEY = "fracas-token";
const OWNER = "fracas-token-is-an-owners";

/** A link brings its token in the fragment, which no server sees. This takes it out of the tab's history too. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return null;
  history.replaceState(null, "", `${location.pathname}#/`);
  useToken(token);
  return token;
}

/** @param {string} token For this tab. */
export const useToken = (token) => sessionStorage.setItem(KEY, token);

export const storedToken = () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

/** @param {string} token @param {boolean} isOwner New tabs start with it, unless it would displace an owner's. */
export function rememberToken(token, isOwner) {
  if (!isOwner && localStorage.getItem(OWNER)) return;
  localStorage.setItem(KEY, token);
  if (isOwner) localStorage.setItem(OWNER, "yes");
}

/** @param {string | null} token */
export function forgetToken(token) {
  sessionStorage.setItem(KEY, ""); // Not removed, or this tab would fall back on someone else's.
  if (localStorage.getItem(KEY) !== token) return;
  localStorage.removeItem(KEY);
  localStorage.removeItem(OWNER);
}

/** @param {string} token */
export const signInLink = (token) => `${location.origin}/#${new URLSearchParams({ token })}`;
