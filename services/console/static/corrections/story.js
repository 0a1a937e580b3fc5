// A corrected fight reads as if it had been played so. What a correction replaced is folded away, and it is marked.

import { counted } from "../lib/words.js";

/** @import { LogRecord } from "../types.js" */

/** @param {LogRecord} record Whether it asks for a correction, whose actions follow it. */
const isMarker = ({ action }) => ["amend", "carry"].includes(action?.type);

/** @param {LogRecord[]} records @returns {(LogRecord | LogRecord[])[]} With each correction and what it replaced as a list. */
export function folded(records) {
  const spans = records.flatMap(({ action, undid_spans: spans = [] }) => (action?.type === "amend" ? spans : []));
  const isReplaced = (/** @type {LogRecord} */ { seq, undone, amendment }) =>
    undone && (amendment || spans.some(([first, last]) => first <= seq && seq <= last));
  /** @type {(LogRecord | LogRecord[])[]} */
  const story = [];
  for (const record of records) {
    const run = story.at(-1);
    if (!isReplaced(record) && !isMarker(record)) story.push(record);
    else if (Array.isArray(run) && !run.some(isMarker)) run.push(record);
    else story.push([record]);
  }
  return story;
}

/** @param {LogRecord[]} run What its fold is called, and the GM's reason. */
export function headingOf(run) {
  const { type, note } = run.find(isMarker)?.action ?? {};
  const old = run.filter((record) => !isMarker(record)).length;
  const what = type && (type === "amend" ? "Corrected by the GM" : "The GM carries on");
  return { heading: [what, old && counted(old, "old record")].filter(Boolean).join(" · "), note };
}

/** @param {LogRecord} record @param {LogRecord[]} records Those around it. @returns {string | undefined} */
export function markOf({ amendment }, records) {
  if (!amendment) return undefined;
  if (!amendment.carried_from) return amendment.replaces ? "corrected" : "added";
  const asked = records.find(({ seq }) => seq === amendment.seq)?.action;
  return asked?.rolls && asked.record === amendment.carried_from ? "corrected" : undefined;
}
