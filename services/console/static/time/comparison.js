// Two encounters of one family: how they differ now, and what each did after they parted.

import { cards } from "../board/cards.js";
import { told } from "../fight/told.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/widgets.js";
import { recordAddress } from "../shell/address.js";
import { session } from "../shell/api.js";
import { differenceRows } from "./differences.js";

/** @import { LogRecord, System, View } from "../types.js" */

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
  const rows = differenceRows(system, compared, [ours.state, theirs.state]);
  return [
    h("p", {}, `They part after record ${compared.common_seq}. `, !rows.length && "For now they stand the same."),
    rows.length > 0 && h("p", "muted", `In ${ours.name}, as against ${theirs.name}:`),
    h("ul", "changes", ...compared.lines.map((/** @type {string} */ line) => h("li", {}, line))),
    rows.length > 0 && table("Differences", ["What differs", ours.name, theirs.name], rows),
    h("div", "pair", side(system, ours, compared.this), side(system, theirs, compared.other)),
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
