// A save, a skill or any other roll that the rules did not ask for.

import { control } from "../forms/controls.js";
import { diceField } from "../forms/dice.js";
import { grid, group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { picked } from "../forms/presets.js";
import { h } from "../lib/dom.js";
import { actionFields, mayGive } from "./action-fields.js";

/** @import { Json } from "../types.js" */

/** @param {import("./fight.js").Fight} fight @param {string} actor */
export function checkDialog(fight, actor) {
  const { system, state, view } = fight;
  const [schema, { checks, skills, attributes }] = [system.actions.check, state.combatants[actor].sheet];
  const own = Object.keys({ ...checks, ...skills, ...attributes }).map((name) => ({ name }));
  const presets = new Map([...own, ...system.stock.saves].map((preset) => [preset.name, preset]));
  const make = (/** @type {Json} */ values = {}) => {
    const parts = actionFields(fight, schema, values, ["actor"]);
    if (mayGive(fight, schema, "modifier")) parts.modifier = control("Modifier", { type: "integer", default: 0 });
    if (view.dice.mode !== "server") {
      const dice = diceField("Dice", () => parts.formula.read() ?? (parts.under.read() ? "" : system.purposes.check));
      parts.rolls = group({ check: dice }, dice.node);
    }
    return group(parts, h("div", "compact", grid(Object.values(parts))));
  };
  const post = fight.bookmark(() => null); // It takes no turn, so nothing that happens meanwhile bears on it.
  const send = (/** @type {Json} */ check) => post("/actions", { type: "check", actor, ...check });
  ask(`A check for ${fight.nameOf(actor)}`, picked([...presets.values()], make), "Roll", send);
}
