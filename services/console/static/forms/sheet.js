import { h } from "../lib/dom.js";
import { grid, group, properties } from "./fields.js";
import { movesField } from "./moves.js";
import { only } from "./schema.js";

/** @import { Field, Json, System } from "../types.js" */

const IDENTITY = ["name", "side", "count"];
const SELDOM = ["orders", "id", "notes", "checks", "pools", "meta"];
const FIXED = ["id", "count"];

/**
 * A combatant's sheet: who they are, what they cannot do without, and the rest folded away.
 * @param {System} system
 * @param {Json} [sheet]
 * @param {object} [options]
 * @param {boolean} [options.editing] It is of someone who is in the fight.
 * @param {boolean} [options.brief] It is one row of many.
 * @param {(side?: string) => Field} [options.side] A `sidePicker`.
 */
export function sheetField(system, sheet, { editing = false, brief = false, side } = {}) {
  // `meta` is an integration's own. It shows only if a roster brought some, so that none is lost.
  const schema = only(system.sheet, (name) =>
    name === "meta" ? !editing && sheet?.meta : !(editing && FIXED.includes(name)),
  );
  const values = { ...sheet, orders: spokenOrders(sheet?.orders) };
  const parts = properties(schema, values, { defs: schema.$defs ?? {}, editing });
  if (parts.moves) {
    const moves = movesField(system, sheet?.moves ?? []);
    parts.moves = editing ? { ...moves, read: () => moves.read() ?? [] } : moves;
  }
  if (side) parts.side = side(sheet?.side);
  const first = new Set([...IDENTITY, ...(brief ? [] : ["visibility"]), ...(schema.required ?? []), ...system.tracks]);
  const rest = Object.keys(parts).filter((name) => !first.has(name) && !SELDOM.includes(name));
  const gridOf = (/** @type {string[]} */ names) => grid(names.flatMap((name) => parts[name] ?? []));
  const summary = h("summary", {}, brief ? "Sheet" : "Traits, weapons and orders");
  const more = h("details", { open: editing }, summary, gridOf([...rest, ...SELDOM]));
  return group(parts, h("div", "sheet compact", gridOf([...first]), more));
}

/** @param {Record<string, string[]> | string | null | undefined} orders As they are typed: "always parry; never dodge". */
export function spokenOrders(orders) {
  if (!orders || typeof orders === "string") return orders;
  const clauses = Object.entries(orders).flatMap(([verb, answers]) => answers.map((answer) => `${verb} ${answer}`));
  return clauses.join("; ").replaceAll("_", " ");
}
