import { h } from "../lib/dom.js";
import { grid, group, properties } from "./fields.js";
import { only } from "./schema.js";

/** @import { Json, System } from "../types.js" */

const IDENTITY = ["name", "side", "count", "visibility"];
const SELDOM = ["orders", "id", "meta"];
const FIXED = ["id", "count"];

/**
 * A combatant's sheet: who they are, what they cannot do without, and the rest folded away.
 * @param {System} system
 * @param {Json} [sheet]
 * @param {{editing?: boolean, open?: boolean}} [options]
 */
export function sheetField(system, sheet, { editing = false, open = false } = {}) {
  // `meta` is an integration's own. It shows only if a roster brought some, so that none is lost.
  const schema = only(system.sheet, (name) =>
    name === "meta" ? !editing && sheet?.meta : !(editing && FIXED.includes(name)),
  );
  const parts = properties(schema, sheet, { defs: schema.$defs ?? {}, editing });
  const first = new Set([...IDENTITY, ...(schema.required ?? []), ...system.tracks]);
  const rest = Object.keys(parts).filter((name) => !first.has(name) && !SELDOM.includes(name));
  const gridOf = (/** @type {string[]} */ names) => grid(names.flatMap((name) => parts[name] ?? []));
  const more = h("details", { open }, h("summary", {}, "Traits, weapons and orders"), gridOf([...rest, ...SELDOM]));
  return group(parts, h("div", "sheet compact", gridOf([...first]), more));
}
