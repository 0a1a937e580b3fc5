// The log's filters. Their values are the API's, and live in the address.

import { control, labelled } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { fill, h } from "../lib/dom.js";
import { chip } from "../lib/widgets.js";
import { title } from "../lib/words.js";
import { addressedPlace } from "../shell/address.js";
import { loader } from "../shell/loader.js";
import { authorOf } from "./record.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json } from "../types.js" */

const NAMES = ["combatant", "type", "seat", "source", "show", "round", "since", "until"];
const REWINDS = ["rewind", "undo", "redo"];
const ABOUT_THE_LOG = [...REWINDS, "create", "fork", "import", "reveal_secret", "set_deadlines"];
const SOURCES = ["server", "table", "foundry", "roll20", "simulated"];
/** @type {Record<string, {label: string, query: [string, string]}>} */
const SHOWN = {
  counting: { label: "Only what counts", query: ["undone", "false"] },
  undone: { label: "Only the undone", query: ["undone", "true"] },
  corrections: { label: "Only corrections", query: ["corrections", "true"] },
  remarks: { label: "Only remarks and objections", query: ["type", "remark"] },
};

/** @returns {[string, string][]} The filters in the address, as a query of the log. */
export function filterQuery() {
  return Object.entries(addressedPlace()).flatMap(([name, value]) => {
    if (name === "show") return Object.hasOwn(SHOWN, value) ? [SHOWN[value].query] : [];
    const values = name === "type" && value === "rewind" ? REWINDS : [value];
    return NAMES.includes(name) ? values.map(/** @returns {[string, string]} */ (each) => [name, each]) : [];
  });
}

/** @param {Fight} fight @param {AbortSignal} signal @param {(values: Json) => unknown} onChange Gets every filter. */
export function filterFields(fight, signal, onChange) {
  const node = h("div", "padded filters stack tight");
  const { status } = loader({
    signal,
    follows: fight,
    read: () => fight.api.get("/cast", { signal, retries: 0 }),
    draw(cast) {
      const fields = group(controls(fight, cast, addressedPlace()));
      fields.node.addEventListener("change", () => {
        const values = fields.read() ?? {};
        onChange(Object.fromEntries(NAMES.map((name) => [name, values[name]])));
      });
      fill(node, cast.imported_to && importMark(cast.imported_to), fields.node, status);
    },
  });
  node.append(status);
  return node;
}

/** @param {number} last */
const importMark = (last) =>
  h("p", "muted", chip("imported", "warn"), ` Records 1 to ${last} came from a file, with their authors and times.`);

/** @param {Fight} fight @param {Json} cast @param {Record<string, string>} values */
function controls(fight, { combatants, authors }, values) {
  /** @param {string} label @param {string | undefined} value @param {string[][]} options Each value and its label. */
  const among = (label, value, options) => {
    const all = !value || options.some(([each]) => each === value) ? options : [...options, [value, value]];
    const [choices, labels] = [all.map(([each]) => each), all.map(([, text]) => text)];
    return control(label, { enum: choices, labels, default: null, blank: "All" }, value);
  };
  const people = combatants.map((/** @type {Json} */ { id, name, rewound }) => [
    id,
    rewound ? `${name} (undone)` : name,
  ]);
  const seats = authors.map((/** @type {Json} */ by) => [by.seat, authorOf(by).replace(/^the /, "The ")]);
  const types = [...Object.keys(fight.system.actions), ...ABOUT_THE_LOG].sort();
  const actions = types.map((type) => [type, type === "rewind" ? "Rewind, undo or redo" : title(type)]);
  const sources = SOURCES.map((source) => [source, title(source)]);
  const kinds = Object.entries(SHOWN).map(([kind, { label }]) => [kind, label]);
  return {
    combatant: among("Combatant", values.combatant, people),
    type: among("Action", values.type, actions),
    ...(fight.seesAll && { seat: among("Author", values.seat, seats) }),
    source: among("Dice from", values.source, sources),
    show: among("Show", values.show, kinds),
    round: control("Round", { type: "integer" }, values.round),
    since: minute("Since", values.since, 0),
    until: minute("Until", values.until, MINUTE - 1),
  };
}

const MINUTE = 60_000;

/** @param {string} label @param {string | undefined} time @param {number} into How far into the minute it reads. */
function minute(label, time, into) {
  const input = h("input", { type: "datetime-local" });
  const date = new Date(time ?? "");
  // The control's number is the time on the local clock, counted as if that were UTC.
  input.valueAsNumber = (Math.floor(date.getTime() / MINUTE) - date.getTimezoneOffset()) * MINUTE;
  return labelled(label, input, () =>
    input.value ? new Date(Date.parse(input.value) + into).toISOString() : undefined,
  );
}
