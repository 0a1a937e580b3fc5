// The prompt for the one roll that a waiting action lacks.

import { GM } from "../board/readings.js";
import { diceHint } from "../forms/dice.js";
import { form } from "../forms/form.js";
import { h } from "../lib/dom.js";
import { words } from "../lib/words.js";

/** @import { Boxes } from "./boxes.js" */
/** @import { Fight } from "./fight.js" */
/** @import { Json, Prompt } from "../types.js" */

/** @param {Fight} fight @param {Prompt} prompt @param {Boxes} boxes */
export function rollForm({ draft }, { id, combatant, purpose = "", formula }, boxes) {
  const dice = boxes.dice(purpose, formula);
  const send = async () =>
    draft.under("rolls")[purpose]?.trim()
      ? draft.send({ type: "roll", actor: combatant === GM ? undefined : combatant, prompt: id })
      : dice.blame([], "Roll the dice first.");
  const body = boxes.within(h("div", "fields", dice.node));
  return h("div", "roll", form(body, "Enter roll", send), h("p", "muted", diceHint(formula)));
}

/** @param {Fight} fight What the roll is for and, for a seat that may see them, the dice that it has had so far. */
export function heldUp(fight) {
  const rolls = (fight.state.waiting?.declared.rolls ?? []).map(
    (/** @type {Json} */ { combatant, purpose, total }) =>
      `${fight.nameOf(combatant)} rolled ${total} for ${words(purpose)}.`,
  );
  return fight.waiting && h("p", "held-up", h("b", {}, `${fight.waiting}.`), " ", rolls.slice(-3).join(" "));
}
