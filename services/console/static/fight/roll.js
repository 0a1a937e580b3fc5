import { diceField, diceHint, keyedWhole } from "../forms/dice.js";
import { group } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { h } from "../lib/dom.js";
import { title } from "../lib/words.js";

/**
 * Asks for the one roll that a waiting action lacks.
 * @param {import("./fight.js").Fight} fight
 * @param {import("../types.js").Prompt} prompt
 */
export function rollForm(fight, { id, combatant, purpose = "", formula }) {
  const dice = diceField(`${title(purpose)} (${formula})`, formula);
  const body = group({ rolls: keyedWhole(group({ [purpose]: dice })) });
  const send = async (/** @type {import("../types.js").Json} */ { rolls }) =>
    rolls ? fight.act({ type: "roll", actor: combatant, prompt: id, rolls }) : dice.blame([], "Roll the dice first.");
  return h("div", "roll", form(body, "Enter roll", send), h("p", "muted", diceHint(formula)));
}
