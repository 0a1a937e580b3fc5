// The log as a story. Only its latest stretch is in the page.

import { classes, fill, h, onResize } from "../lib/dom.js";
import { coalesced } from "../lib/tasks.js";
import { button, panel } from "../lib/widgets.js";

/** @import { LogRecord } from "../types.js" */

const WINDOW = 50;

/** @param {LogRecord} record Its number and its text, with the note set apart. */
export function told(record) {
  const [text, note] = [record.text ?? "", record.action?.note];
  const quoted = note && text.endsWith(`"${note}"`);
  const story = [quoted ? text.slice(0, -note.length - 2) : text, quoted && h("q", {}, note)];
  return [
    h("span", "seq", record.seq),
    h(
      "span",
      classes("told", (record.undid ?? record.undid_spans) && "aside"),
      record.undone ? [h("span", "unseen", "Undone: "), h("s", {}, story)] : story,
      !text && h("span", "muted", "Nothing that this seat may see."),
    ),
  ];
}

/** @param {import("./fight.js").Fight} fight @param {AbortSignal} signal */
export function liveNarration(fight, signal) {
  const list = h("ol", "story");
  let length = WINDOW;
  const lengthen = () => {
    length += WINDOW;
    return draw();
  };
  const earlier = button("Show earlier", lengthen, { class: "quiet small" });
  const scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Records" }, list, earlier);
  const latest = latestPost();
  /** @type {WeakMap<LogRecord, HTMLElement>} */
  const lines = new WeakMap();
  const lineOf = (/** @type {LogRecord} */ record) =>
    lines.get(record) ?? lines.set(record, h("li", {}, told(record))).get(record);

  const draw = coalesced(async () => {
    const first = Math.max(1, fight.view.seq - length + 1);
    const records = (await fight.records.between(first, fight.view.seq)).filter((record) => record.text);
    earlier.hidden = first === 1;
    fill(list, records.map(lineOf));
    latest.show(records.at(-1)?.text ?? "");
  });
  fight.watch(draw, signal);
  return { node: h("aside", "beside narration", panel("Narration", null, scroller)), latest: latest.node };
}

/** Where the narration is out of sight, its last record stands above the buttons. A long post opens on request. */
function latestPost() {
  const text = h("p", { class: "told", "aria-live": "polite" });
  const fit = (isOpen = text.classList.contains("whole")) => {
    text.classList.toggle("whole", isOpen);
    more.textContent = isOpen ? "Read less" : "Read more";
    more.hidden = !isOpen && text.scrollHeight <= text.clientHeight;
  };
  const more = button("Read more", () => fit(!text.classList.contains("whole")), {
    class: "quiet small",
    "data-key": "post",
  });
  onResize(text, () => fit());
  const show = (/** @type {string} */ newest) => {
    if (text.textContent === newest) return;
    text.textContent = newest;
    fit(false);
  };
  return { node: h("div", "latest", text, more), show };
}
