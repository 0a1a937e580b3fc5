// A tab of a fight can be opened at one record, as in `review?at=12`.

/** @param {string} id @param {string} tab @param {number} seq */
export const recordAddress = (id, tab, seq) => `#/fights/${id}/${tab}?at=${seq}`;

/** @param {number} head @returns {number | null} The record that the address names, kept within the log. */
export function addressedRecord(head) {
  const seq = Math.trunc(Number(new URLSearchParams(location.hash.split("?")[1]).get("at")));
  return seq ? Math.min(head, Math.max(1, seq)) : null;
}
