// What a combatant's fields mean, told from their names and types. docs/console.md lists these conventions.

import { words } from "../lib/words.js";

/** @import { Combatant, System } from "../types.js" */

export const BUDGET = /_left$/;

/** @type {Record<string, number>} The middle of the share of health that each word stands for. */
export const HEALTH = { unhurt: 1, hurt: 0.75, "badly hurt": 0.375, "barely standing": 0.125, down: 0 };

const SHOWN_ELSEWHERE = ["id", "name", "status", "health", "visibility", "side", "in_range_of", "incoming"];

/** @param {Combatant} combatant @param {string} track `hp` is full at the sheet's `hp`, `armor_sdc` at `armor.sdc`. */
export function fullOf({ sheet, ...now }, track) {
  const full = sheet?.[track] ?? track.split("_").reduce((part, name) => part?.[name], sheet);
  return typeof full === "number" ? full : Number(/** @type {Combatant} */ (now)[track]);
}

/** @param {System} system @param {Combatant} combatant Each other field that is not at rest. */
export function conditions(system, combatant) {
  return Object.entries(combatant).flatMap(([name, value]) => {
    if (SHOWN_ELSEWHERE.includes(name) || system.tracks.includes(name) || BUDGET.test(name)) return [];
    if (value === true) return { text: words(name), isFlag: true };
    const values = [value].flat().filter((each) => each && each !== "none" && typeof each !== "object");
    const said = [...new Set(values)].map((each) =>
      typeof each === "number" ? String(each).replace("-", "−") : each.replaceAll("_", " "),
    );
    return said.length ? { text: `${words(name)}: ${said.join(", ")}`, isFlag: false } : [];
  });
}
