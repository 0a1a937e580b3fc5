// What differs between two forks, as the rows of a table and in the table's words.

import { tiesOf } from "../board/ties.js";
import { spoken, title, words } from "../lib/words.js";

/** @import { Tie } from "../board/ties.js" */
/** @import { Json, State, System } from "../types.js" */

/** @type {Record<string, string>} */
const HEADINGS = {
  prompts: "waiting for",
  waiting: "held up by a roll",
  present: "in the fight",
  blow: "blows in the air",
  hold: "holds",
  lock: "locks",
};

/** @param {System} system @param {Json} compared @param {[State, State]} states This one's, and the other's. */
export function differenceRows({ display }, compared, states) {
  const combatants = { ...states[1].combatants, ...states[0].combatants };
  const say = (/** @type {unknown} */ value) => spoken(value, combatants);
  const nameOf = (/** @type {string} */ id) => combatants[id]?.name ?? "The GM";

  /** @param {string} path @param {Json} pair @param {string} [id] @returns {string[]} */
  const row = (path, pair, id) => {
    const [field] = path.split(".");
    const ties = display.ties.find(({ at, target }) => at === field && Boolean(target) === !id);
    const isHere = (/** @type {Tie} */ tie) => tie.kind === ties?.kind && (!id || tie.to === id);
    /** @param {State} state @param {any} value */
    const cell = (state, value) => {
      if (ties) return listed(tiesOf(state).filter(isHere), (tie) => toldTie(tie, nameOf));
      if (!id && field === "prompts") return listed(state.prompts, (prompt) => toldPrompt(prompt, nameOf));
      if (!id && field === "waiting") return state.waiting ? title(state.waiting.declared.action.type) : "none";
      return Array.isArray(value) ? listed(value, (each) => toldEntry(each, say)) : say(value);
    };
    const [ours, theirs] = [cell(states[0], pair.this), cell(states[1], pair.other)];
    const what = HEADINGS[ties?.kind ?? field] ?? words(path.replace(/^sheet\.(.*)/, "$1 on the sheet"));
    return [
      id ? `${nameOf(id)}: ${what}` : what[0].toUpperCase() + what.slice(1),
      ours,
      ours === theirs ? `${theirs}, with other details` : theirs,
    ];
  };

  const rows = [
    ...Object.entries(compared.state).map(([path, pair]) => row(path, pair)),
    ...Object.entries(compared.combatants).flatMap(([id, fields]) =>
      Object.entries(fields).map(([path, pair]) => row(path, pair, id)),
    ),
  ];
  // Several fields of one blow give the same row.
  return [...new Map(rows.map((each) => [JSON.stringify(each), each])).values()];
}

/** @template T @param {T[]} items @param {(item: T) => string} tell */
const listed = (items, tell) => items.map(tell).join("; ") || "none";

/** @param {Tie} tie @param {(id: string) => string} nameOf */
function toldTie({ kind, from, to, label, score }, nameOf) {
  const between = { blow: "at", hold: "holds", lock: "with" }[kind];
  const details = [label === kind ? undefined : label, score].filter((each) => (each ?? null) !== null).join(", ");
  return `${nameOf(from)} ${between} ${nameOf(to)}${details && ` (${details})`}`;
}

/** @param {Json} prompt @param {(id: string) => string} nameOf */
function toldPrompt({ combatant, kind, purpose }, nameOf) {
  return `${nameOf(combatant)}: ${words(kind)}${purpose ? ` ${words(purpose)}` : ""}`;
}

/** A condition, a weapon or a move goes by its name. @param {any} entry @param {(value: unknown) => string} say */
function toldEntry(entry, say) {
  const name = entry?.name ?? entry?.id;
  return name ? `${name}${typeof entry.damage === "string" ? ` (${entry.damage})` : ""}` : say(entry);
}
