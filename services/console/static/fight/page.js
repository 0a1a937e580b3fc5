// The table: the order, what play waits on, the combatants, and the story so far.

import { cards } from "../board/cards.js";
import { lineup } from "../board/lineup.js";
import { carryBanner } from "../corrections/banner.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { postsDialog } from "./by-post.js";
import { callPanel } from "./call.js";
import { cardTools } from "./card-tools.js";
import { gmTools } from "./gm.js";
import { liveNarration } from "./narration.js";
import { dropToken } from "./order.js";

/** @param {import("./fight.js").Fight} fight @param {AbortSignal} signal */
export function fightPage(fight, signal) {
  const posts = button("New posts", () => postsDialog(fight), { icon: "copy", class: "quiet small" });
  const order = fight.isGm ? lineup(gmTools(fight, signal), (id, onto) => dropToken(fight, id, onto)) : lineup(posts);
  /** @type {import("../board/cards.js").End} */
  const end = (actor, name) => fight.act({ type: "end_condition", actor, name });
  const deck = cards(fight.system, fight.own, (combatant) => cardTools(fight, combatant), fight.isGm ? end : undefined);

  fight.watch(() => {
    order.show(fight.state);
    deck.show(fight.state);
  }, signal);
  const narration = liveNarration(fight, signal);
  const middle = h("div", "stack", order.node, carryBanner(fight, signal), narration.latest, callPanel(fight, signal));
  return h("main", "tabletop", middle, deck.node, narration.node);
}
