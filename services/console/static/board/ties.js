// What binds combatants to one another, read from the places that their system's `display` names.

import { systemNamed } from "../shell/api.js";

/** @import { Combatant, Json, State, TieKind } from "../types.js" */

/** @typedef {{kind: TieKind, from: string, to: string, label: string, score?: number}} Tie */

/** @param {State} state @returns {Tie[]} */
export function tiesOf(state) {
  const ties = systemNamed(state.system).display.ties.flatMap(({ kind, at, source, target, score, names }) => {
    /** @type {Json[]} */
    const holders = target ? [state] : Object.values(state.combatants);
    return holders.flatMap((holder) =>
      [holder[at] ?? []].flat().map((entry) => ({
        kind,
        from: entry[source],
        to: target ? entry[target] : holder.id,
        label: (names.map((name) => entry[name]).find(Boolean) ?? kind).replaceAll("_", " "),
        score: score ? entry[score] : undefined,
      })),
    );
  });
  return ties.filter(({ from, to }) => from in state.combatants && to in state.combatants);
}

/** @param {State} state */
export const blowsOf = (state) => tiesOf(state).filter(({ kind }) => kind === "blow");

/** @param {State} state @param {Combatant} combatant @returns {string[] | undefined} If the system has melee range. */
export const inRangeOf = (state, combatant) => combatant[systemNamed(state.system).display.near ?? ""];

/** @param {State} state @returns {string[]} Whom play is waiting for. */
export function awaited(state) {
  if (state.status === "closed") return [];
  return state.prompts.length ? state.prompts.map((prompt) => prompt.combatant) : state.turn ? [state.turn] : [];
}

/** @param {State} state @returns {Combatant[]} In the order of play, or of joining before there is one. */
export const inOrder = (state) =>
  [...new Set([...state.order, ...Object.keys(state.combatants)])].flatMap((id) => state.combatants[id] ?? []);

/** @param {State} state @returns {(id: string) => string} The CSS color of a combatant's side. */
export function sideColors(state) {
  const sides = [...new Set(Object.values(state.combatants).flatMap(({ side }) => side ?? []))];
  return (id) => {
    const side = state.combatants[id]?.side;
    return side ? hue(sides.indexOf(side)) : "var(--muted)";
  };
}

/** @param {number} index */
export const hue = (index) => `var(--hue-${index % 8})`;
