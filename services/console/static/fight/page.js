// The table: the order, what play waits on, the combatants, and the story so far.

import { cards } from "../board/cards.js";
import { lineup } from "../board/lineup.js";
import { fill, h } from "../lib/dom.js";
import { callPanel } from "./call.js";
import { cardTools, gmTools } from "./gm.js";
import { liveNarration } from "./narration.js";

/** @param {import("./fight.js").Fight} fight @param {AbortSignal} signal */
export function fightPage(fight, signal) {
  const order = lineup(fight.isGm && gmTools(fight, signal));
  const deck = cards(fight.system, fight.own, (combatant) => fight.runs && cardTools(fight, combatant));
  const table = h("div", "stack");
  fight.watch(() => {
    order.show(fight.state);
    deck.show(fight.state);
  }, signal);
  fill(table, order.node, callPanel(fight, signal), deck.node);
  return h("main", "split", table, liveNarration(fight, signal));
}
