// The fields of any action, made from its schema and from who is in the fight.

import { valueAt } from "../board/readings.js";
import { properties } from "../forms/fields.js";
import { only } from "../forms/schema.js";
import { title } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json, Schema } from "../types.js" */

const FOR_PROGRAMS = ["type", "rolls", "entropy", "prompt", "on_behalf_of", "meta", "expected_seq", "note", "modifier"];
/** These have dialogs of their own. */
const ELSEWHERE = ["join", "join_roster", "adjust", "close", "roll", "reorder", "set_options", "set_orders"];

/** @param {Fight} fight @returns {[string, string][]} The types that this seat may declare, each with its name. */
export function actionTypes({ system, isGm }) {
  const offered = Object.keys(system.actions).filter(
    (type) => !ELSEWHERE.includes(type) && (isGm || system.actions[type]["x-by"] === "combatant"),
  );
  return offered.sort().map((type) => [type, title(type)]);
}

/** @param {Fight} fight @param {Schema} action @param {string} name Whether this seat may give that field. */
export const mayGive = ({ isGm, view }, action, name) =>
  isGm || !(name === "secret" || (view.dice.mode === "server" && action["x-gm"]?.includes(name)));

/** @param {Fight} fight @param {Schema} action @param {Json} values @param {string[]} [without] */
export function actionFields(fight, action, values, without = []) {
  const unasked = [...FOR_PROGRAMS, "order", ...without];
  const asked = only(action, (name) => !unasked.includes(name) && mayGive(fight, action, name));
  const named = Object.entries(asked.properties ?? {});
  const schemas = named.map(([name, inner]) => [name, withOptions(fight, action, name, inner, values)]);
  const context = { defs: action.$defs ?? {}, stock: { saves: fight.system.stock.saves } };
  return properties({ properties: Object.fromEntries(schemas) }, values, context);
}

/**
 * Turns a field that names combatants, or one of the actor's weapons or moves, into a choice among them.
 * @param {Fight} fight @param {Schema} action @param {string} name @param {Schema} schema @param {Json} values
 * @returns {Schema}
 */
function withOptions(fight, action, name, schema, values) {
  const { description } = schema;
  if (name === "move" || action["x-weapons"]?.includes(name)) {
    const path = name === "move" ? "sheet.moves" : fight.system.display.weapons;
    const owned = (valueAt(fight.state.combatants[values.actor], path) ?? []).map((/** @type {Json} */ { id }) => id);
    const ids = [...new Set([...owned, values[name]].filter(Boolean))];
    return { description, default: null, enum: ids, labels: ids };
  }
  if (!action["x-combatants"]?.includes(name)) return schema;
  const ids = Object.keys(fight.state.combatants).filter((id) => name !== "actor" || fight.actsFor(id));
  const options = { enum: ids, labels: ids.map((id) => fight.nameOf(id)) };
  return schema.type === "array"
    ? { description, items: options }
    : { description, default: schema.default, ...options };
}

/** @param {Schema} action @param {Json} values @returns {any} What still holds of them once the actor is another. */
export function withActor(action, values) {
  const owned = ["move", ...(action["x-weapons"] ?? [])];
  return Object.fromEntries(Object.entries(values).filter(([name]) => !owned.includes(name)));
}
