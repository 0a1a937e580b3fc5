// Choosing a side from those that the fight has, or naming another.

import { h } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { labelled } from "./controls.js";

/** @import { Field, State } from "../types.js" */

const ANOTHER = " "; // No side has this name.

/**
 * @param {Iterable<string>} known
 * @returns {(side?: string) => Field} Makes a field. A side that is named in one of them is offered in all.
 */
export function sidePicker(known) {
  const sides = new Set(known);
  /** @type {HTMLSelectElement[]} */
  const lists = [];
  /** @param {string | undefined} side */
  const offer = (side) => {
    if (!side || sides.has(side)) return;
    sides.add(side);
    for (const list of lists) list.add(new Option(side, side), list.length - 2);
  };
  return (side) => {
    offer(side);
    const named = [...sides].map(/** @returns {[string, string]} */ (name) => [name, name]);
    const list = select([...named, ["", "On their own"], [ANOTHER, "Another side…"]], side ?? "");
    const box = h("input", { type: "text", autocomplete: "off", "aria-label": "Name of the side", hidden: true });
    const read = () => (list.value === ANOTHER ? box.value.trim() : list.value) || undefined;
    /** @param {boolean} isNaming */
    const swap = (isNaming) => {
      [box.value, box.hidden, list.hidden] = ["", !isNaming, isNaming];
    };
    list.addEventListener("change", () => {
      swap(list.value === ANOTHER);
      box.focus();
    });
    box.addEventListener("blur", () => {
      const side = read();
      offer(side);
      list.value = side ?? "";
      swap(false);
    });
    lists.push(list);
    const field = labelled("Side", list, read);
    list.after(box);
    return field;
  };
}

/** @param {State} state @returns {string[]} */
export const sidesOf = ({ combatants }) => Object.values(combatants).flatMap(({ side }) => side ?? []);
