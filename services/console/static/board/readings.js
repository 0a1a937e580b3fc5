// What a combatant's card says, read from the places that their system's `display` names.

import { title } from "../lib/words.js";

/** @import { Combatant, Json, State, System } from "../types.js" */

/** @type {Record<string, number>} The middle of the share of health that each word stands for. */
export const HEALTH = { unhurt: 1, hurt: 0.75, "badly hurt": 0.375, "barely standing": 0.125, down: 0 };

/** Whose a roll is that is no combatant's, such as a trap's damage. */
export const GM = "_gm_";

/** @param {Json | undefined} whole @param {string | null} path Dotted. @returns {any} */
export const valueAt = (whole, path) => path?.split(".").reduce((part, name) => part?.[name], whole);

/** @param {State} state @param {string} id Namesakes are told apart by their ids. */
export function nameIn({ combatants }, id) {
  const name = combatants[id]?.name ?? (id === GM ? "The GM" : id);
  const isShared = Object.values(combatants).some(
    (other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase(),
  );
  return isShared ? `${name} (${id})` : name;
}

/** @param {System} system @param {Combatant} combatant @returns {{label: string, left: number, full: number}[]} */
export function bars({ display }, combatant) {
  return display.bars.flatMap(({ label, path, full }) => {
    const [left, most] = [valueAt(combatant, path), valueAt(combatant, full)];
    if (typeof left === "number") return left || most ? { label, left, full: most ?? left } : [];
    return Object.keys(left ?? {}).map((name) => ({
      label: title(name),
      left: left[name],
      full: most?.[name] ?? left[name],
    }));
  });
}

/** @param {System} system @param {Combatant} combatant Each condition that is not at rest, then each trait. */
export function conditions({ display }, combatant) {
  const passing = display.conditions.flatMap(({ label, path }) => {
    const value = valueAt(combatant, path);
    if (value === true) return { text: label, isFlag: true };
    const values = [value].flat().filter((each) => each && each !== "none" && typeof each !== "object");
    return values.length ? { text: `${label}: ${[...new Set(values)].map(said).join(", ")}`, isFlag: false } : [];
  });
  const traits = display.traits.flatMap(({ label, path }) => {
    const value = valueAt(combatant, path) ?? false;
    return value === false ? [] : { text: value === true ? label : `${label}: ${said(value)}`, isFlag: false };
  });
  return [...passing, ...traits];
}

/** @param {string | number} value */
export const said = (value) =>
  typeof value === "number" ? String(value).replace("-", "−") : value.replaceAll("_", " ");
