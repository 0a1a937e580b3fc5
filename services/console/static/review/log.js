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

/**
 * @typedef {object} Place Where a reviewer was, to come back to from another tab.
 * @property {Json} values What the filters' fields read.
 * @property {number[]} trail The `after` of each page up to the one shown.
 * @property {number[]} shown
 */

/** @type {WeakMap<Fight, Place>} */
const places = new WeakMap();

/** @param {Fight} fight @param {AbortSignal} signal */
export function logPanel(fight, signal) {
  const [list, foot, filters] = [h("ol", "story log"), h("div", "foot"), h("div", "padded filters")];
  let sought = addressedRecord(fight.view.seq);
  let { values, trail } = startingPlace(fight, sought);
  let isLastPage = false;

  const load = coalesced(async () => {
    const { records, next } = await findPage(fight, asQuery(values), trail[trail.length - 1], signal);
    places.set(fight, { values, trail, shown: records.map(({ seq }) => seq) });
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
      next && !Object.keys(values).length && button("Latest", () => turnTo(wholeTrail(fight.view.seq))),
    );
    if (sought) list.querySelector("details[open]")?.scrollIntoView({ block: "center" });
    sought = null;
  });
  /** @param {number[]} to */
  const turnTo = (to) => {
    trail = to;
    return load().then(() => filters.scrollIntoView({ block: "nearest" }));
  };

  filterFields(fight, values, signal).then((fields) => {
    fill(filters, fields.node);
    filters.addEventListener("change", () => {
      values = fields.read() ?? {};
      turnTo([0]);
    });
  });
  let seen = 0;
  fight.watch(() => {
    if (!seen || (isLastPage && fight.view.seq !== seen)) load();
    seen = fight.view.seq;
  }, signal);
  return panel("Log", null, filters, list, foot);
}

/** @param {Fight} fight @param {number | null} sought The filters give way to a record that they might hide. */
function startingPlace(fight, sought) {
  const left = places.get(fight);
  return left && (!sought || left.shown.includes(sought)) ? left : { values: {}, trail: wholeTrail(sought ?? 1) };
}

/** @param {Json} values */
const asQuery = ({ kind, ...rest }) => ({ ...rest, ...KINDS[kind] });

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

/** @param {Fight} fight @param {Json} values @param {AbortSignal} signal */
async function filterFields(fight, values, signal) {
  /** @param {string} label @param {string | undefined} value @param {string[]} options @param {string[]} [labels] */
  const among = (label, value, options, labels) =>
    control(label, { enum: options, labels, default: null, blank: "All" }, value);
  /** @type {Json[]} */
  const seats = fight.seesAll ? (await fight.api.get("/seats", { signal })).seats : [];
  const authors = [{ id: "admin", label: "The owner" }, { id: "clock", label: "The clock" }, ...seats];
  const all = Object.values(fight.state.combatants);
  return group({
    combatant: among(
      "Combatant",
      values.combatant,
      all.map(({ id }) => id),
      all.map(({ name }) => name),
    ),
    type: among("Action", values.type, [...Object.keys(fight.system.actions), ...ABOUT_THE_LOG].sort()),
    ...(fight.seesAll && {
      seat: among(
        "Author",
        values.seat,
        authors.map(({ id }) => id),
        authors.map(authorLabel),
      ),
    }),
    source: among("Dice from", values.source, ["server", "table", "foundry", "roll20", "simulated"]),
    kind: among("Show", values.kind, Object.keys(KINDS)),
    round: control("Round", { type: "integer" }, values.round),
    since: moment("Since", values.since),
    until: moment("Until", values.until),
  });
}

/** @param {Json} seat */
const authorLabel = ({ label, role, combatants }) => label ?? [title(role), ...combatants].join(", ");

/** @param {string} label @param {string} [time] */
function moment(label, time) {
  const input = h("input", { type: "datetime-local" });
  // The control's number is the time on the local clock, counted as if that were UTC.
  if (time) input.valueAsNumber = Date.parse(time) - new Date(time).getTimezoneOffset() * 60_000;
  return labelled(label, input, () => (input.value ? new Date(input.value).toISOString() : undefined));
}
