// Two encounters of one family: how they differ now, and what each did after they parted.

import { cards } from "../board/cards.js";
import { told } from "../fight/told.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/widgets.js";
import { spoken, title, words } from "../lib/words.js";
import { recordAddress } from "../shell/address.js";
import { session } from "../shell/api.js";

/** @import { Json, LogRecord, System, View } from "../types.js" */

/** @param {string} leftId @param {string} rightId @param {AbortSignal} signal */
export function readPair(leftId, rightId, signal) {
  const [left, right] = [leftId, rightId].map((id) => session().api.encounter(id));
  return Promise.all([
    left.get("/compare", { query: { with: rightId }, signal }),
    left.get("", { signal }),
    right.get("", { signal }),
  ]);
}

/** @param {System} system @param {Awaited<ReturnType<typeof readPair>>} pair */
export function comparison(system, [compared, ours, theirs]) {
  const rows = differences(compared, { ...theirs.state.combatants, ...ours.state.combatants });
  return [
    h("p", {}, `They part after record ${compared.common_seq}. `, !rows.length && "For now they stand the same."),
    rows.length > 0 && h("p", "muted", `In ${ours.name}, as against ${theirs.name}:`),
    h("ul", "changes", ...compared.lines.map((/** @type {string} */ line) => h("li", {}, line))),
    rows.length > 0 && table("Differences", ["What differs", ours.name, theirs.name], rows),
    h("div", "pair", side(system, ours, compared.this), side(system, theirs, compared.other)),
  ];
}

/** @param {Json} compared @param {Json} combatants */
function differences(compared, combatants) {
  const say = (/** @type {unknown} */ value) => spoken(value, combatants);
  /** @param {string} label @param {Json} pair */
  const row = (label, pair) => [label, say(pair.this), say(pair.other)];
  return [
    ...Object.entries(compared.state).map(([name, pair]) => row(title(name), pair)),
    ...Object.entries(compared.combatants).flatMap(([id, fields]) =>
      Object.entries(fields).map(([name, pair]) => row(`${say(id)}: ${words(name)}`, pair)),
    ),
  ];
}

/** @param {System} system @param {View} view @param {{records: LogRecord[], next: number | null}} branch */
function side(system, view, { records, next }) {
  const deck = cards(system, []);
  deck.node.ariaLabel = `Combatants of ${view.name}`;
  deck.show(view.state);
  const rest = next && h("a", { href: recordAddress(view.id, "timeline", next) }, "It goes on in its timeline");
  const story = h("ol", "story", ...records.map((record) => h("li", {}, told(record))));
  return h(
    "div",
    "stack",
    h("h3", {}, view.name),
    deck.node,
    records.length ? story : h("p", "muted", "Nothing since."),
    rest,
  );
}
