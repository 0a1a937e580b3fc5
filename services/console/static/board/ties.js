// What binds combatants to one another, found by the shape of the state and not by the name of its system.

import { words } from "../lib/words.js";

/** @import { Combatant, Json, State } from "../types.js" */

/** @typedef {{kind: "blow" | "hold" | "lock", from: string, to: string, label: string, score?: number}} Tie */

/** @param {State} state @returns {Tie[]} */
export function tiesOf(state) {
  /** @type {Tie[]} */
  const ties = [
    ...blowsOf(state),
    ...state.entanglements.map(
      /** @returns {Tie} */ ({ kind, holder, held, score }) => ({
        kind: "hold",
        from: holder,
        to: held,
        label: words(kind),
        score,
      }),
    ),
    ...state.locks.map(
      /** @returns {Tie} */ (lock) => ({ kind: "lock", from: lock.attacker, to: lock.defender, label: "lock" }),
    ),
  ];
  return ties.filter(({ from, to }) => from in state.combatants && to in state.combatants);
}

/**
 * A blow in the air is in its target's `incoming`, or is any part of the state with an `actor`, a `target` and a score.
 * @param {State} state
 * @returns {Tie[]}
 */
export function blowsOf(state) {
  const incoming = Object.values(state.combatants).flatMap(({ id, incoming = [] }) =>
    incoming.map((/** @type {Json} */ blow) => ({ ...blow, actor: blow.from, target: id })),
  );
  return [...Object.values(state).flat(), ...incoming].flatMap((blow) => {
    const score = blow?.score ?? blow?.total ?? blow?.result;
    if (score === undefined || !blow.actor || !blow.target) return [];
    return { kind: "blow", from: blow.actor, to: blow.target, label: blow.weapon ?? words(blow.kind), score };
  });
}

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
