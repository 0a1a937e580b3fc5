// Who in Foundry is who in Fracas. A sheet's `meta` names its token, so the bond survives a rename and a fork.

/** @import { Json } from "./types.js" */

/** @param {Combatant.Implementation} combatant */
export const tokenOf = (combatant) => `${combatant.sceneId}.${combatant.tokenId}`;

/** @param {Combat.Implementation} combat @param {string | undefined} token */
export const combatantAt = (combat, token) => combat.turns.find((each) => tokenOf(each) === token);

/** @param {Json | undefined} fighter A combatant in the GM's view. @returns {string | undefined} */
export const boundToken = (fighter) => fighter?.meta.foundry_token;

/** @param {Json} state @param {string} token @returns {Json | undefined} */
export function fighterAt(state, token) {
  return Object.values(state.combatants).find((fighter) => boundToken(fighter) === token && fighter.status !== "left");
}

/** @param {Json} state @param {Combatant.Implementation} combatant */
export const fighterFor = (state, combatant) => fighterAt(state, tokenOf(combatant));

/** @param {Combatant.Implementation | undefined} combatant @returns {User.Stored[]} The players who own it. */
export function owners(combatant) {
  return game.users.filter((user) => !user.isGM && Boolean(combatant?.actor?.testUserPermission(user, "OWNER")));
}

/** Options for each of the module's own writes, so that none is taken for an edit by the GM. @returns {{}} */
export const ours = () => ({ fracas: true });

/** @param {object} options Those of a write. */
export const isByHand = (options) => !("fracas" in options);

export const gmIds = () => game.users.filter((user) => user.isGM).map((user) => user.id);

/** @param {Combatant.Implementation} combatant @param {boolean} hidden */
export const visibility = (combatant, hidden) => (hidden ? "hidden" : owners(combatant).length ? "open" : "veiled");
