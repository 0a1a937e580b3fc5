// The log as a story. Only its latest stretch is in the page.

import { folded, headingOf, markOf } from "../corrections/story.js";
import { classes, fill, h, onResize } from "../lib/dom.js";
import { coalesced } from "../lib/tasks.js";
import { button, chip, panel } from "../lib/widgets.js";
import { recordTools } from "./record-tools.js";
import { told, verdicts } from "./told.js";

/** @import { LogRecord } from "../types.js" */

const WINDOW = 50;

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
  let lines = new WeakMap();
  let ran = fight.runs;
  const nameOf = (/** @type {string} */ id) => fight.nameOf(id);
  /** @param {LogRecord} record @param {LogRecord[]} around */
  const line = (record, around) => {
    const mark = markOf(record, around);
    const chips = [...(mark ? [chip(mark, "warn")] : []), ...verdicts(record, nameOf)];
    const look = classes(mark && "correction");
    return h("li", look, told(record, chips.length > 0 && h("span", "chips", chips)), recordTools(fight, record));
  };
  /** @param {LogRecord} record @param {LogRecord[]} around */
  const lineOf = (record, around) => lines.get(record) ?? lines.set(record, line(record, around)).get(record);
  /** @param {LogRecord[]} run */
  const fold = (run) => {
    const key = `replaced ${run.at(-1)?.seq}`;
    const { heading, note } = headingOf(run);
    const summary = h("summary", { "data-key": `${key} summary` }, heading, note && h("q", {}, note));
    const old = h("ol", "story", ...run.map((record) => lineOf(record, [])));
    return h("li", "correction", h("details", { class: "replaced", "data-key": key }, summary, old));
  };

  const draw = coalesced(async () => {
    const first = Math.max(1, fight.view.seq - length + 1);
    const records = (await fight.records.between(first, fight.view.seq)).filter((record) => record.text);
    earlier.hidden = first === 1;
    if (ran !== fight.runs) [ran, lines] = [fight.runs, new WeakMap()]; // A closed fight's records have other tools.
    fill(
      list,
      folded(records).map((part) => (Array.isArray(part) ? fold(part) : lineOf(part, records))),
    );
    const last = records.at(-1);
    latest.show(last?.text ?? "", last ? verdicts(last, nameOf) : []);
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
  const chips = h("div", "chips");
  /** @param {string} newest @param {HTMLElement[]} verdicts */
  const show = (newest, verdicts) => {
    fill(chips, verdicts);
    if (text.textContent === newest) return;
    text.textContent = newest;
    fit(false);
  };
  return { node: h("div", "latest", text, more, chips), show };
}
