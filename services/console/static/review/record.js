// One record, which opens to its author, its dice and its arithmetic.

import { told } from "../fight/narration.js";
import { h } from "../lib/dom.js";
import { signed, spoken, title, when, words } from "../lib/words.js";
import { recordAddress } from "../shell/address.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Fight } from "../fight/fight.js" */
/** @import { Json, LogRecord } from "../types.js" */

/** @type {Record<string, (value: number) => string>} */
const STEPS = {
  add: (value) => signed(value).replace(/^./, "$& "),
  multiply: (value) => `× ${value}`,
  halve_down: () => "halved",
  halve_up: () => "halved, rounding up",
  at_least: (value) => `at least ${value}`,
  at_most: (value) => `at most ${value}`,
};

/** @param {Json} by */
export const authorOf = ({ seat, role, label }) =>
  label ?? { admin: "the owner", clock: "the clock" }[String(seat)] ?? `${role} ${seat}`;

/** @param {Fight} fight @param {LogRecord} record @param {Set<string>} opened The ids of those that were open. */
export function recordDetails(fight, record, opened) {
  const id = `record-${record.seq}`;
  const furnish = () => node.children.length === 1 && node.append(facts(fight, record));
  const node = h(
    "details",
    { id, open: opened.has(id), ontoggle: furnish },
    h("summary", { "data-key": id }, told(record)),
  );
  if (node.open) furnish();
  return node;
}

/** @param {Fight} fight @param {LogRecord} record */
function facts(fight, { seq, hash, by, time, action, rolls = [], events = [] }) {
  /** @param {string} name @param {Child[]} lines */
  const fact = (name, lines) =>
    lines.some(Boolean) && [h("dt", {}, name), h("dd", {}, ...lines.map((line) => h("div", {}, line)))];
  const { type, rolls: _rolls, note: _note, expected_seq: _seq, ...fields } = action ?? {};
  const keepPlace = () => history.replaceState(null, "", recordAddress(fight.id, "review", seq));
  return h(
    "dl",
    "facts",
    fact("Author", [by && `${authorOf(by)}, ${when(time)}`]),
    fact("Action", [
      type && [h("b", {}, title(type)), " ", Object.keys(fields).length > 0 && spoken(fields, fight.state.combatants)],
    ]),
    fact(
      "Dice",
      rolls.map((/** @type {Json} */ roll) => diceLine(fight, roll)),
    ),
    fact(
      "Arithmetic",
      events.flatMap((/** @type {Json} */ event) => sums(fight, event)),
    ),
    fact("Hash", [
      h("code", {}, hash),
      h("a", { href: recordAddress(fight.id, "timeline", seq), onclick: keepPlace }, "See the fight at this record"),
    ]),
  );
}

/** @param {Fight} fight @param {Json} roll */
function diceLine(fight, { combatant, purpose, formula, faces, total, source }) {
  const shown = faces.map((/** @type {number} */ face) =>
    h("span", "die", formula.includes("dF") ? ("−0+"[face + 1] ?? face) : face),
  );
  const what = `${fight.nameOf(combatant)}, ${words(purpose)} `;
  return [what, ...(faces.length ? shown : [`a sum of ${total}`]), h("span", "muted", ` ${formula}, ${source}`)];
}

/** @param {Fight} fight @param {Json} event Each of its fields that carries its working. */
function sums(fight, event) {
  const who = event.actor ?? event.combatant ?? event.target;
  return Object.entries(event).flatMap(([name, sum]) => {
    if (!sum?.steps) return [];
    const steps = sum.steps.map((/** @type {Json} */ { op, value, label }) =>
      ` ${STEPS[op](value)} ${label}`.trimEnd(),
    );
    const what = [who && fight.nameOf(who), words(event.type), name !== "roll" && words(name)]
      .filter(Boolean)
      .join(", ");
    return [
      [h("span", "muted", `${what}: `), steps.length > 0 && `${sum.base}${steps.join("")} = `, h("b", {}, sum.total)],
    ];
  });
}
