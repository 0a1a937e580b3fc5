// The GM changes how the fight is run: its options, and its clock.

import { deadlineFields } from "../forms/deadlines.js";
import { group, properties } from "../forms/fields.js";
import { ask } from "../forms/form.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json } from "../types.js" */

/** @param {Fight} fight */
export function houseRulesDialog(fight) {
  const schema = fight.system.options;
  const options = group(properties(schema, fight.state.options, { defs: schema.$defs ?? {}, editing: true }));
  const change = (/** @type {Json} */ given) => fight.act({ type: "set_options", ...given });
  const intro = "They hold from the next action on. Nothing that has happened is decided again.";
  ask("House rules", group({ options }, options.node), "Change", change, { intro });
}

/** @param {Fight} fight */
export function deadlinesDialog(fight) {
  const set = (/** @type {Json} */ given) => fight.api.patch("", { deadline: null, turn_deadline: null, ...given });
  const intro = "When time is up the clock defends for someone, or passes their turn. A change starts it again.";
  ask("Deadlines", group(deadlineFields(fight.view)), "Set", set, { intro });
}
