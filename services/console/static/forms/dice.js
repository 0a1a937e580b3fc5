// Dice that were thrown on a real table, typed as they fell.

import { h } from "../lib/dom.js";
import { labelled } from "./controls.js";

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

/**
 * The API takes further faces of an initiative roll to settle ties, so it would read `12+3` as 12.
 * @param {ReturnType<typeof readDice>} dice
 * @param {string} formula
 */
export function diceFault(dice, formula) {
  if (!Array.isArray(dice) || !/^1D\d+$/.test(formula)) return undefined;
  return "Type only what the die shows. Fracas adds the bonuses.";
}

/**
 * @param {string} label
 * @param {() => string | null | undefined} formula As it stands when the dice are read.
 * @param {string} [typed]
 * @returns {import("../types.js").Field}
 */
export function diceField(label, formula, typed) {
  const input = h("input", { type: "text", autocomplete: "off", value: typed, placeholder: formula() });
  const made = labelled(label, input, () => readDice(input.value, formula() ?? ""));
  made.node.classList.add("number");
  return made;
}
