// A page keeps its place in the address, as in `review?at=12&round=2`, so that a reload or a link comes back to it.

/** @type {Map<string, string>} The query that each page was left with. */
const places = new Map();

const parts = () => {
  const [page, ...query] = (location.hash || "#/").split("?");
  return { page, query: new URLSearchParams(query.join("?")) };
};

/** @returns {Record<string, string>} */
export const addressedPlace = () => Object.fromEntries(parts().query);

/**
 * Changes the address without opening it, and without a step for Back.
 * @param {Record<string, unknown>} changes A blank value takes its name out. What is not named stays.
 */
export function keepPlace(changes) {
  const { page, query } = parts();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined || value === null || value === "") query.delete(name);
    else query.set(name, String(value));
  }
  places.set(page, String(query));
  if (asLeft(page) !== location.hash) history.replaceState(null, "", asLeft(page));
}

/** @param {string} page @returns {string} Its address, with the place that it last kept. */
export const asLeft = (page) => [page, places.get(page)].filter(Boolean).join("?");

/** @param {string} id @param {string} tab @param {number} seq */
export const recordAddress = (id, tab, seq) => `#/fights/${id}/${tab}?at=${seq}`;

/** @param {number} head @returns {number | null} The record that the address names, kept within the log. */
export function addressedRecord(head) {
  const seq = Math.trunc(Number(addressedPlace().at));
  return seq ? Math.min(head, Math.max(1, seq)) : null;
}
