// A field for any schema: objects, lists and maps are made of the fields of their parts.

import { h } from "../lib/dom.js";
import { button, iconButton } from "../lib/widgets.js";
import { plain, title, words } from "../lib/words.js";
import { control } from "./controls.js";
import { step } from "./edits.js";
import { optional, picked } from "./presets.js";
import { resolved } from "./schema.js";

/** @import { Field, Json, Schema } from "../types.js" */

/**
 * @typedef {object} Context
 * @property {Record<string, Schema>} defs
 * @property {Record<string, Json[]>} [stock] What a `save` or a `condition` is picked from. With it, a part that may be
 *   null is ticked to be there.
 * @property {boolean} [editing] What is blank reads as its default, since leaving it out would keep the old value.
 */

/** @param {string} name @param {Schema} given @param {any} value @param {Context} context @returns {Field} */
export function field(name, given, value, context) {
  const schema = resolved(given, context.defs, value);
  const made = fieldOf(name, schema, value, context);
  if (!context.editing) return made;
  const isBlank = (/** @type {any} */ value) => Object.values(value ?? {}).every((inner) => (inner ?? null) === null);
  const read = () => made.read() ?? schema.default;
  // Armor with every box emptied is no armor.
  return {
    ...made,
    read: schema.properties && schema.default === null ? () => (isBlank(read()) ? null : read()) : read,
  };
}

/** @param {Schema} schema @param {Json | null | undefined} value @param {Context} context */
export function properties(schema, value, context) {
  const entries = Object.entries(schema.properties ?? {});
  // A weapon has no name but its id.
  const called = (/** @type {string} */ name) => (name === "id" && !schema.properties?.name ? "name" : name);
  return Object.fromEntries(entries.map(([name, inner]) => [name, field(called(name), inner, value?.[name], context)]));
}

/**
 * Named fields as one, which reads as an object.
 * @param {Record<string, Field>} parts
 * @param {HTMLElement} [node] Where the parts stand, if not in a plain grid.
 * @returns {Field}
 */
export function group(parts, node = grid(Object.values(parts))) {
  return {
    node,
    read() {
      const values = Object.entries(parts).map(([name, part]) => [name, part.read()]);
      const given = values.filter(([, value]) => value !== undefined);
      return given.length ? Object.fromEntries(given) : undefined;
    },
    blame: ([name, ...rest], detail) => Object.hasOwn(parts, name) && parts[name].blame(rest, detail),
  };
}

/** @param {Field[]} fields Plain controls come first, then flags, then whatever has parts. */
export function grid(fields) {
  /** @param {string} selector */
  const matching = (selector) => fields.map(({ node }) => node).filter((node) => node.matches(selector));
  const flags = matching(".flag");
  const flagRow = flags.length > 0 && h("div", "flags", flags);
  return h("div", "fields", matching(".field:not(.flag)"), flagRow, matching(":not(.field)"));
}

/**
 * Rows that can be added and removed.
 * @param {string} noun What one row is.
 * @param {(value?: any) => Field} make
 * @param {unknown[]} values
 * @param {(row: Field) => void} [duplicate]
 */
export function repeated(noun, make, values, duplicate) {
  const rows = /** @type {Field[]} */ ([]);
  const list = h("div", "rows");
  /** @param {Field} row */
  const remove = (row) => {
    rows.splice(rows.indexOf(row), 1);
    row.node.parentElement?.remove();
    adder.focus({ preventScroll: true });
  };
  /** @param {unknown} [value] @param {Field} [before] */
  const add = (value, before) => {
    const row = make(value);
    rows.splice(before ? rows.indexOf(before) : rows.length, 0, row);
    const copier = duplicate && stepButton("copy", `Duplicate ${noun}`, () => duplicate(row));
    const remover = stepButton("close", `Remove ${noun}`, () => remove(row));
    list.insertBefore(h("div", "row", row.node, copier, remover), before?.node.parentElement ?? null);
    return row;
  };
  const addBlank = () => /** @type {HTMLElement | null} */ (add().node.querySelector("input, select"))?.focus();
  const adder = button(`Add ${noun}`, () => addAsStep(null), { icon: "plus", class: "quiet small" });
  const addAsStep = step(adder, `Add ${noun}`, addBlank);
  for (const value of values) add(value);
  /** @type {Field} */
  const whole = {
    node: h("div", "repeated", list, adder),
    read: () => (rows.length ? rows.map((row) => row.read() ?? {}) : undefined),
    blame: ([index, ...rest], detail) => rows[Number(index)]?.blame(rest, detail) ?? false,
  };
  return { ...whole, rows, add, remove };
}

/** @param {Parameters<typeof iconButton>[0]} icon @param {string} label @param {() => void} work */
function stepButton(icon, label, work) {
  const node = iconButton(icon, label, () => take(null));
  const take = step(node, label, work);
  return node;
}

/** @param {string} legend @param {Field} inner @param {string} [hint] @returns {Field} */
export function framed(legend, inner, hint) {
  const fault = h("p", "fault");
  return {
    node: h("fieldset", { title: plain(hint) || undefined }, h("legend", {}, legend), inner.node, fault),
    read: inner.read,
    blame(path, detail) {
      if (!inner.blame(path, detail)) fault.textContent = detail;
      return true;
    },
  };
}

/** @param {string} name @param {Schema} schema @param {any} value @param {Context} context @returns {Field} */
function fieldOf(name, schema, value, context) {
  const [noun, item] = [words(name).replace(/s$/, ""), resolved(schema.items ?? {}, context.defs)];
  const frame = (/** @type {Field} */ inner) => framed(title(name), inner, schema.description);
  if (schema.properties) {
    const make = (/** @type {Json | undefined} */ values) => group(properties(schema, values, context));
    if (!context.stock || schema.default !== null) return frame(make(value));
    const inner = picked(context.stock[`${name}s`] ?? [], make, value);
    return optional(title(name), inner, Boolean(value), schema.description);
  }
  // A list is replaced whole, so what is left out of one of its rows keeps no old value.
  const row = (/** @type {Json} */ values) => group(properties(item, values, { defs: context.defs }));
  if (item.properties) return frame(repeated(noun, row, value ?? []));
  if (item.enum) return frame(several(item, value ?? []));
  if (typeof schema.additionalProperties === "object")
    return frame(map(noun, schema.additionalProperties, value, context));
  return control(title(name), schema, value);
}

/** @param {Schema} item @param {string[]} chosen @returns {Field} */
function several({ enum: options = [], labels = options }, chosen) {
  const boxes = options.map((option, index) => control(labels[index], { type: "boolean" }, chosen.includes(option)));
  const ticked = () => options.filter((_, index) => boxes[index].read());
  return { node: grid(boxes), read: () => (ticked().length ? ticked() : undefined), blame: () => false };
}

/**
 * @param {string} noun
 * @param {Schema} schema
 * @param {Json | undefined} value
 * @param {Context} context
 * @returns {Field}
 */
function map(noun, schema, value, context) {
  /** @param {[string?, unknown?]} [entry] */
  const row = ([name, inner] = []) =>
    group({ name: control(title(noun), {}, name), value: field("value", schema, inner, context) });
  const entries = Object.entries(value ?? {});
  // An adjustment merges maps, so an entry that has been emptied must read as null to go.
  const clearable = { ...schema, default: null };
  const fixed = context.editing ? entries.map(([name, inner]) => [name, field(name, clearable, inner, context)]) : [];
  const [kept, added] = [group(Object.fromEntries(fixed)), repeated(noun, row, context.editing ? [] : entries)];
  return {
    node: h("div", "stack tight", fixed.length > 0 && kept.node, added.node),
    read() {
      const pairs = (added.read() ?? []).map((/** @type {Json} */ { name, value }) => [name ?? "", value ?? null]);
      return pairs.length || fixed.length ? { ...kept.read(), ...Object.fromEntries(pairs) } : undefined;
    },
    blame: (path, detail) =>
      kept.blame(path, detail) ||
      (added.rows.find((row) => row.read()?.name?.toLowerCase() === path[0]?.toLowerCase())?.blame(["value"], detail) ??
        false),
  };
}
