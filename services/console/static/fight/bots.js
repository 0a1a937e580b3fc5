// Handing the GM's combatants to the bots: one or a whole side until someone else is awaited, or for good.

import { awaited } from "../board/ties.js";
import { button } from "../lib/widgets.js";

/** @import { Fight } from "./fight.js" */
/** @import { Combatant, Json, State } from "../types.js" */

/** @param {State} state @param {string} id A bot makes choices, and rolls nobody's dice. */
export function hasChoice(state, id) {
  const isRolling = state.prompts.some(({ purpose }) => purpose);
  return awaited(state).includes(id) && !isRolling && !state.decided;
}

/** @param {Fight} fight @param {Combatant} combatant @returns {import("../lib/tools.js").Tool[]} */
export function botTools(fight, { id: actor, sheet: { bot } }) {
  const [name, always] = [fight.nameOf(actor), bot ? "Stop playing for them" : "Always play for them"];
  return [
    {
      label: "Play for them",
      spoken: `Play for them: ${name}`,
      run: () => fight.post("/autoplay", { combatants: [actor] }),
      sends: "autoplay",
      isDisabled: !hasChoice(fight.state, actor) || Boolean(fight.view.to_carry),
    },
    {
      label: always,
      spoken: `${always}: ${name}`,
      run: () => fight.act({ type: "adjust", actor, set: { "sheet.bot": !bot } }),
      isSeldom: true,
    },
  ];
}

/** @param {Fight} fight @param {string} id Who is awaited. The bots also play for those allies that no player holds. */
export function autoplayButton(fight, id) {
  const { side } = fight.state.combatants[id];
  const allies = () => Object.values(fight.state.combatants).filter((other) => other.side === side && other.id !== id);
  const play = async () => {
    const post = fight.bookmark();
    const { seats } = await fight.api.get("/seats");
    const held = seats.flatMap((/** @type {Json} */ seat) => (seat.revoked_at ? [] : seat.combatants));
    const free = allies().filter((ally) => ally.status !== "left" && !held.includes(ally.id));
    await post("/autoplay", { combatants: [id, ...free.map((ally) => ally.id)] });
  };
  const title = "Bots play until someone else is awaited. They leave alone any ally who has a player.";
  const label = `Play for ${allies().length ? side : fight.nameOf(id)}`;
  return button(label, play, { class: "quiet small", title, "data-action": "autoplay" });
}
