// One record, as every page tells it.

import { classes, h } from "../lib/dom.js";
import { chip } from "../lib/widgets.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Json, LogRecord } from "../types.js" */

/** @param {LogRecord} record Its number and its text, with the note set apart. @param {Child} [chips] */
export function told(record, chips) {
  const [text, note] = [record.text ?? "", record.action?.note];
  const quoted = note && text.endsWith(`"${note}"`);
  const story = [quoted ? text.slice(0, -note.length - 2) : text, quoted && h("q", {}, note)];
  const isAside = record.undid ?? record.undid_spans ?? record.action?.type === "carry";
  return [
    h("span", "seq", record.seq),
    h(
      "span",
      classes("told", isAside && "aside"),
      record.undone ? [h("span", "unseen", "Undone: "), h("s", {}, story)] : story,
      !text && h("span", "muted", "Nothing that this seat may see."),
      chips,
    ),
  ];
}

/** @param {LogRecord} record @param {(id: string) => string} nameOf Who saved and who failed, at a glance. */
export function verdicts({ events = [], undone }, nameOf) {
  /** @type {Json[]} */
  const checks = events.filter(
    (/** @type {Json} */ { type, success }) => type === "checked" && typeof success === "boolean",
  );
  return (undone ? [] : checks).map(({ actor, save, success }) =>
    chip(`${nameOf(actor)} ${success ? (save ? "saved" : "succeeded") : "failed"}`, success ? "good" : "bad"),
  );
}
