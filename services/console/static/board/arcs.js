// The curves of the lineup. The cards say the same in words, for those who cannot see them.

import { svg } from "../lib/dom.js";
import { awaited, inRangeOf } from "./ties.js";

/** @import { State } from "../types.js" */
/** @import { Tie } from "./ties.js" */

/** Among more combatants than this, range is drawn only for whoever is to act. */
const FEW = 6;
const LANE = 20;

/** @param {Tie[]} ties @param {Map<string, number>} places @param {number} floor */
export function tieArcs(ties, places, floor) {
  const spans = ties.map((tie) => ({ tie, from: places.get(tie.from) ?? 0, to: places.get(tie.to) ?? 0 }));
  spans.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
  /** @type {{left: number, right: number, lane: number}[]} */
  const drawn = [];
  const parts = spans.map(({ tie, from, to }) => {
    const [left, right] = [Math.min(from, to), Math.max(from, to)];
    const crossed = drawn.filter((other) => other.left < right && left < other.right);
    const lane = Math.min(2, Math.max(-1, ...crossed.map((other) => other.lane)) + 1);
    drawn.push({ left, right, lane });
    return arc(tie, from, to, floor - 2, floor - 18 - LANE * lane - (ties.length < 3 ? 12 : 0), lane);
  });
  return [...parts.map(({ line }) => line), ...parts.map(({ label }) => label)];
}

/**
 * @param {Tie} tie
 * @param {number} from
 * @param {number} to
 * @param {number} floor
 * @param {number} top
 * @param {number} lane
 */
function arc({ kind, label, score }, from, to, floor, top, lane) {
  const way = Math.sign(to - from);
  const [start, end] = [from + way * (12 - 9 * lane), to - way * (12 - 9 * lane)];
  const bend = way * 12;
  const path = `M${start} ${floor}V${top + 12}q0 -12 ${bend} -12H${end - bend}q${bend} 0 ${bend} 12V${floor - 1}`;
  const ending = {
    blow: svg("path", { class: "tip", d: `M${end - 5} ${floor - 7}h10l-5 8z` }),
    hold: svg("circle", { class: "cuff", cx: end, cy: floor - 4, r: 4 }),
    lock: svg("path", { d: `M${start - 5} ${floor}h10M${end - 5} ${floor}h10` }),
  }[kind];
  const room = Math.max(4, Math.floor((Math.abs(end - start) - 14) / 6.6));
  const whole = `${label} ${score ?? ""}`.trim();
  const text = way && whole.length > room && score !== undefined ? String(score) : whole;
  // Over a long way, the label stays in sight of its target.
  const [middle, width] = [end - way * Math.min(Math.abs(end - start) / 2, 170), text.length * 6.6 + 14];
  return {
    line: svg("g", `tie ${kind}`, svg("path", { class: "line", d: path }), ending),
    label: svg(
      "g",
      `tie-label ${kind}`,
      svg("rect", { x: middle - width / 2, y: top - 9, width, height: 18, rx: 9 }),
      svg("text", { x: middle, y: top + 4 }, text),
    ),
  };
}

/** @param {State} state @param {Map<string, number>} places */
export function rangeArcs(state, places) {
  const [standing, acting] = [
    Object.values(state.combatants).filter(({ status }) => status === "active"),
    awaited(state),
  ];
  const present = new Set(standing.map(({ id }) => id));
  return standing.flatMap((combatant) =>
    (inRangeOf(state, combatant) ?? []).flatMap((other) => {
      const { id } = combatant;
      const inFocus = acting.includes(id) || acting.includes(other);
      if (other < id || !present.has(other) || (standing.length > FEW && !inFocus)) return [];
      const [from, to] = [places.get(id) ?? 0, places.get(other) ?? 0];
      const depth = Math.min(30, 10 + Math.abs(to - from) / 20);
      return svg("path", {
        class: inFocus ? "range focus" : "range",
        d: `M${from} 1C${from} ${depth} ${to} ${depth} ${to} 1`,
      });
    }),
  );
}
