// The combatants of a new fight: a row each, which opens to its sheet.

import { step } from "../forms/edits.js";
import { repeated } from "../forms/fields.js";
import { sheetField } from "../forms/sheet.js";
import { sidePicker } from "../forms/sides.js";
import { numbered, withCopy } from "./namesakes.js";

/** @import { Field, Json, System } from "../types.js" */

const SIDES = ["Heroes", "Foes"];

/** @param {System} system @param {Json[]} [sheets] @param {string[]} [sides] */
export function combatantsField(system, sheets = SIDES.map((side) => ({ side })), sides = SIDES) {
  const side = sidePicker(sides);
  /** @param {Field} row */
  const sheetOf = (row) => row.read() ?? {};
  /** @param {Json} [sheet] A new row joins the side of the last. @returns {Field} */
  const make = (sheet = { side: list.rows.at(-1)?.read()?.side }) => sheetField(system, sheet, { brief: true, side });
  /** @param {Field} row */
  const duplicate = (row) => {
    const added = withCopy(sheetOf(row), list.rows.map(sheetOf)).map((sheet) => list.add(sheet, row));
    list.remove(row);
    added[1].node.querySelector("input")?.focus();
  };
  const list = repeated("combatant", make, sheets, duplicate);
  const isFilled = (/** @type {Field} */ row) => Object.keys(sheetOf(row)).some((name) => name !== "side");
  /** Blank rows are left out, unless all are blank: then Fracas says what each lacks. */
  const sent = () => (list.rows.some(isFilled) ? list.rows.filter(isFilled) : list.rows);
  /** @type {Field} */
  const whole = {
    node: list.node,
    read: () => numbered(sent().map(sheetOf)),
    blame: ([index, ...rest], detail) => sent()[Number(index)]?.blame(rest, detail) ?? false,
  };
  return {
    ...whole,
    isBlank: () => !list.rows.some(isFilled),
    asTyped: () => list.rows.map(sheetOf),
    /** They take the place of blank rows. */
    addAll: step(list.node, "Add combatants", (/** @type {Json[]} */ more) => {
      for (const blank of list.rows.filter((row) => !isFilled(row))) list.remove(blank);
      for (const sheet of more) list.add(sheet);
    }),
  };
}
