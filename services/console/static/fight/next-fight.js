// "Next fight": who goes on, whether they rest, and whom they meet.

import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { sheetPicker } from "../forms/saved-sheets.js";
import { sidesOf } from "../forms/sides.js";
import { h } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
import { session } from "../shell/api.js";
import { combatantsField } from "../start/combatants.js";
import { dropZone, remarks } from "../start/drop.js";
import { openFight } from "../start/new-fight.js";

/** @import { Fight } from "./fight.js" */
/** @import { Combatant, Field, Json } from "../types.js" */

/** @param {Fight} fight */
export function nextFightDialog(fight) {
  const keep = keepField(fight);
  const name = control("Name of the fight", { type: "string" });
  const rest = control("They rest first, which heals all but the dead and mends no armor", { type: "boolean" });
  const close = control(
    "Close this fight for good, so that the players follow",
    { type: "boolean" },
    fight.state.decided,
  );
  const newcomers = newcomersField(fight);
  const node = h("div", "stack next-fight", name.node, keep.node, rest.node, newcomers.node, fight.runs && close.node);
  const begin = async (/** @type {Json} */ asked) => {
    const sequel = await fight.post("/sequels", asked);
    // Closing cannot be undone, so it waits until the sequel has been accepted.
    if (fight.runs && close.read()) await fight.act({ type: "close" }).catch(complain);
    openFight(sequel);
  };
  const intro = "Those who go on keep their wounds, and every link to this fight opens the next one too.";
  ask("Next fight", group({ name, keep, rest, combatants: newcomers }, node), "Set up the fight", begin, { intro });
}

/** @param {Fight} fight The winners are ticked, or else everyone, but for the dead. @returns {Field} */
function keepField({ state }) {
  const goesOn = (/** @type {Combatant} */ { side, status }) =>
    status !== "dead" && (!state.winner || side === state.winner);
  const rows = Object.values(state.combatants).map((combatant) => {
    const box = h("input", { type: "checkbox", value: combatant.id, checked: goesOn(combatant) });
    const how = combatant.status === "active" ? combatant.health : combatant.status;
    return { box, node: h("label", {}, box, h("b", {}, combatant.name), " ", h("span", "muted", how)) };
  });
  return {
    node: h("fieldset", "going-on", h("legend", {}, "Who goes on"), ...rows.map(({ node }) => node)),
    read: () => rows.filter(({ box }) => box.checked).map(({ box }) => box.value),
    blame: () => false,
  };
}

/** @param {Fight} fight @returns {Field} */
function newcomersField({ state, system }) {
  const losers = sidesOf(state).find((side) => side !== state.winner && !(side in state.combatants));
  const side = (state.winner && losers) || "Foes";
  const list = combatantsField(system, [{ side }], [...new Set([...sidesOf(state), side])]);
  const add = (/** @type {Json[]} */ sheets) => list.addAll(sheets.map((sheet) => ({ side, ...sheet })));
  const cautions = h("div", { role: "status" });
  const roster = dropZone("Add from a roster", async (file) => {
    const { combatants, warnings } = await session().api.post(`/systems/${system.name}/roster`, file);
    add(combatants);
    cautions.replaceChildren(h("div", {}, remarks(warnings, "caution")));
  });
  const picker = sheetPicker(system, (sheet) => add([sheet]));
  return {
    node: h("fieldset", "stack roster", h("legend", {}, "Newcomers"), picker, list.node, cautions, roster),
    read: () => (list.isBlank() ? undefined : list.read()),
    blame: list.blame,
  };
}
