// The log, a page at a time, with its filters.

import { control, labelled } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { fill, h } from "../lib/dom.js";
import { coalesced } from "../lib/tasks.js";
import { button, panel } from "../lib/widgets.js";
import { title } from "../lib/words.js";
import { addressedRecord } from "../shell/address.js";
import { recordDetails } from "./record.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json, LogRecord } from "../types.js" */

const PAGE = 100;
const ABOUT_THE_LOG = ["undo", "redo", "rewind", "fork"];
/** @type {Record<string, Json>} */
const KINDS = {
  "Only what counts": { undone: false },
  "Only the undone": { undone: true },
  "Only corrections": { corrections: true },
};

/** @param {Fight} fight @param {AbortSignal} signal */
export function logPanel(fight, signal) {
  const [list, foot, filters] = [h("ol", "story log"), h("div", "foot"), h("div", "padded filters")];
  let sought = addressedRecord(fight.view.seq);
  /** The `after` of each page up to the one shown. */
  let trail = wholeTrail(sought ?? 1);
  /** @type {() => Json} */
  let asked = () => ({});
  let isLastPage = false;

  const load = coalesced(async () => {
    const { records, next } = await findPage(fight, asked(), trail[trail.length - 1], signal);
    const opened = new Set([...list.querySelectorAll("details[open]")].map((details) => details.id));
    if (sought) opened.add(`record-${sought}`);
    isLastPage = !next;
    fill(
      list,
      records.map((record) => h("li", {}, recordDetails(fight, record, opened))),
    );
    fill(
      foot,
      !records.length && h("p", "empty", "No record matches."),
      trail.length > 1 && button("Earlier", () => turnTo(trail.slice(0, -1)), { icon: "back" }),
      next && button("Later", () => turnTo([...trail, next]), { icon: "forward" }),
      next && !Object.keys(asked()).length && button("Latest", () => turnTo(wholeTrail(fight.view.seq))),
    );
    if (sought) list.querySelector("details[open]")?.scrollIntoView({ block: "center" });
    sought = null;
  });
  /** @param {number[]} to */
  const turnTo = (to) => {
    trail = to;
    return load().then(() => filters.scrollIntoView({ block: "nearest" }));
  };

  filterFields(fight, signal).then((fields) => {
    asked = () => {
      const { kind, ...rest } = fields.read() ?? {};
      return { ...rest, ...KINDS[kind] };
    };
    fill(filters, fields.node);
  });
  filters.addEventListener("change", () => turnTo([0]));
  let seen = 0;
  fight.watch(() => {
    if (!seen || (isLastPage && fight.view.seq !== seen)) load();
    seen = fight.view.seq;
  }, signal);
  return panel("Log", null, filters, list, foot);
}

/** @param {number} head */
const wholeTrail = (head) => Array.from({ length: Math.ceil(head / PAGE) }, (_, page) => page * PAGE);

/** @param {Fight} fight @param {Json} filters @param {number} after @param {AbortSignal} signal */
async function findPage(fight, filters, after, signal) {
  /** @type {{records: LogRecord[], next: number | null}} */
  const found = { records: [], next: after };
  while (found.next !== null && found.records.length < PAGE) {
    const query = { ...filters, after: found.next, limit: PAGE - found.records.length };
    const { records, next } = await fight.api.get("/log", { query, signal });
    found.records.push(...records);
    found.next = next;
  }
  return found;
}

/** @param {Fight} fight @param {AbortSignal} signal */
async function filterFields(fight, signal) {
  /** @param {string} label @param {string[]} values @param {string[]} [labels] */
  const among = (label, values, labels) => control(label, { enum: values, labels, default: null, blank: "All" });
  /** @type {Json[]} */
  const seats = fight.seesAll ? (await fight.api.get("/seats", { signal })).seats : [];
  const authors = [{ id: "admin", label: "The owner" }, { id: "clock", label: "The clock" }, ...seats];
  const all = Object.values(fight.state.combatants);
  return group({
    combatant: among(
      "Combatant",
      all.map(({ id }) => id),
      all.map(({ name }) => name),
    ),
    type: among("Action", [...Object.keys(fight.system.actions), ...ABOUT_THE_LOG].sort()),
    ...(fight.seesAll && {
      seat: among(
        "Author",
        authors.map(({ id }) => id),
        authors.map(authorLabel),
      ),
    }),
    source: among("Dice from", ["server", "table", "foundry", "roll20", "simulated"]),
    kind: among("Show", Object.keys(KINDS)),
    round: control("Round", { type: "integer" }),
    since: moment("Since"),
    until: moment("Until"),
  });
}

/** @param {Json} seat */
const authorLabel = ({ label, role, combatants }) => label ?? [title(role), ...combatants].join(", ");

/** @param {string} label */
function moment(label) {
  const input = h("input", { type: "datetime-local" });
  return labelled(label, input, () => (input.value ? new Date(input.value).toISOString() : undefined));
}
