// Dice that were thrown on a real table, typed as they fell.

import { h } from "../lib/dom.js";
import { labelled } from "./controls.js";

/** @import { Field } from "../types.js" */

/** @param {string} label @param {string | null | undefined} formula Unknown where a weapon gives the dice. */
export function diceField(label, formula) {
  const input = h("input", { type: "text", autocomplete: "off", placeholder: formula ?? "dice" });
  const field = labelled(label, input, () => readDice(input.value, formula ?? ""));
  field.node.classList.add("number");
  return field;
}

/** @param {string | null | undefined} formula */
export function diceHint(formula) {
  if (formula?.includes("dF")) return "Type the faces, as in +0-+, or their sum.";
  return formula?.match(/^1D\d+$/)
    ? "Type what the die shows."
    : "Type each face, as in 3 4, or their sum, with no bonus.";
}

/**
 * One number is a face or a sum, several are faces, and anything else is left for the API to read or refuse.
 * @param {string} typed
 * @param {string} formula
 */
export function readDice(typed, formula) {
  const text = typed.normalize("NFKC").trim().replace(/[−–—]/g, "-");
  if (!text) return undefined;
  if (formula.includes("dF") && /^[-+0\s]{3,}$/.test(text)) return text;
  const parts = text.split(/[\s,]+|(?<=\d)\+/).filter((part) => part && part !== "+");
  if (!parts.length || !parts.every((part) => /^[+-]?\d+$/.test(part))) return text;
  if (parts.length > 1) return parts.map(Number);
  return /^1D\d+$/.test(formula) ? Number(parts[0]) : { total: Number(parts[0]) };
}

/** @param {Field} rolls @returns {Field} The API names a roll `ogre.parry`, which is one key and not a path. */
export const keyedWhole = (rolls) => ({ ...rolls, blame: (path, detail) => rolls.blame([path.join(".")], detail) });
