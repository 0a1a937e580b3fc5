// What people change by hand in Foundry during a fight. A GM's change goes to Fracas, which would otherwise put it back.

import { tracksOf } from "../actors.js";
import { ask } from "../chat/requests.js";
import { playing } from "../settings.js";
import { warn } from "../text.js";
import { isByHand, tokenOf, visibility } from "../tokens.js";

/** @import { Json } from "../types.js" */

export function watchEdits() {
  Hooks.on("updateActor", (actor, changed, options, userId) => {
    const combatant = editedCombat(options, userId)?.turns.find((each) => each.actor === actor);
    if (!combatant) return;
    const edited = tracksOf(actor).filter(({ path }) => foundry.utils.hasProperty(changed, path));
    if (!edited.length) return;
    if (!game.user.isGM) return warn("In a fight, only the GM can change a track by hand, so this will be put back.");
    send(combatant, { type: "adjust", set: Object.fromEntries(edited.map(({ track, value }) => [track, value])) });
  });
  Hooks.on("updateCombatant", (combatant, changed, options, userId) => {
    if (editedCombat(options, userId) === combatant.parent && "hidden" in changed) conceal(combatant, combatant.hidden);
  });
  Hooks.on("updateToken", (token, changed, options, userId) => {
    const combatant = editedCombat(options, userId)?.turns.find((each) => each.token === token);
    if (combatant && "hidden" in changed) conceal(combatant, token.hidden);
  });
  Hooks.on("deleteCombatant", (combatant, options, userId) => {
    if (editedCombat(options, userId) === combatant.parent) send(combatant, { type: "leave" });
  });
  Hooks.on("updateCombat", (combat, changed, options, userId) => {
    if (editedCombat(options, userId) !== combat || !("round" in changed || "turn" in changed)) return;
    warn("The turn follows the fight. Use the card in chat, or Undo.");
  });
}

/** @param {Json} options @param {string} userId @returns The combat in play, if this user made the change. */
function editedCombat(options, userId) {
  const now = isByHand(options) && userId === game.user.id ? playing() : undefined;
  return now?.combat.getFlag("fracas", "closed") === now?.fight ? undefined : now?.combat;
}

/** @param {Combatant.Implementation} combatant @param {boolean} hidden */
function conceal(combatant, hidden) {
  send(combatant, { type: "adjust", set: { visibility: visibility(combatant, hidden) } });
}

/** @param {Combatant.Implementation} combatant @param {Json} body */
function send(combatant, body) {
  const posts = [{ path: "/actions", body, token: tokenOf(combatant) }];
  ask({ fight: String(playing()?.fight), posts }, `a change to ${combatant.name}`).catch(warn);
}
