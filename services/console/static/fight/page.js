// The table: the order, what play waits on, the combatants, and the story so far.

import { cards } from "../board/cards.js";
import { lineup } from "../board/lineup.js";
import { h } from "../lib/dom.js";
import { callPanel } from "./call.js";
import { cardTools } from "./card-tools.js";
import { gmTools } from "./gm.js";
import { liveNarration } from "./narration.js";

/** @param {import("./fight.js").Fight} fight @param {AbortSignal} signal */
export function fightPage(fight, signal) {
  const order = lineup(fight.isGm && gmTools(fight, signal));
  const deck = cards(fight.system, fight.own, (combatant) => cardTools(fight, combatant));

  fight.watch(() => {
    order.show(fight.state);
    deck.show(fight.state);
  }, signal);
  const narration = liveNarration(fight, signal);
  const middle = h("div", "stack", order.node, narration.latest, callPanel(fight, signal));
  return h("main", "tabletop", middle, deck.node, narration.node);
}
