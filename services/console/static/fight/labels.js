// How one choice differs from the others of its type, in words.

import { counted, percent, words } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Action, Json } from "../types.js" */

const UNSAID = ["type", "actor", "prompt"];

/** @param {Fight} fight @param {Action} choice */
export function targetsOf(fight, choice) {
  const fields = fight.system.actions[choice.type]["x-combatants"] ?? [];
  const names = fields
    .flatMap((field) => (field === "actor" ? [] : (choice[field] ?? [])))
    .map((id) => fight.nameOf(id));
  return names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(" and ");
}

/** @param {Fight} fight @param {Action} choice Its weapons, distances and flags. */
export function particulars(fight, choice) {
  const schema = fight.system.actions[choice.type];
  const said = Object.entries(choice).flatMap(([name, value]) => {
    if (UNSAID.includes(name) || schema["x-combatants"]?.includes(name)) return [];
    if (value === true) return words(name);
    if (typeof value === "number") return `${value} ${words(name)}`;
    return name.endsWith("_with") ? `${words(name)} ${value}` : String(value).replaceAll("_", " ");
  });
  return said.join(" + ") || (schema.properties?.weapon && !choice.weapon ? "unarmed" : "");
}

/** @param {Fight} fight @param {Action} choice */
export const oddsOf = (fight, choice) => fight.odds.find(({ action }) => identity(action) === identity(choice));

/** @param {Json} odds What an answer costs, and what it risks. */
export function costOf({ cost, cost_unit: unit, expected_damage: damage, down }) {
  const parts = [
    cost ? counted(cost, unit) : "free",
    damage > 0 && `${damage.toFixed(1)} damage`,
    down > 0 && `${percent(down)} down`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Action} action */
const identity = ({ prompt: _, ...action }) => JSON.stringify(Object.entries(action).sort());
