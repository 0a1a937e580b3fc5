// The GM's change to one combatant.

import { valueAt } from "../board/readings.js";
import { ADJUSTING_HINT, adjustmentField } from "../forms/adjustment.js";
import { control } from "../forms/controls.js";
import { ask } from "../forms/form.js";
import { h } from "../lib/dom.js";

/** @import { Field, Json } from "../types.js" */

/** @param {import("./fight.js").Fight} fight @param {string} actor */
export function adjustDialog(fight, actor) {
  const [change, note] = [adjustmentField(fight.system, fight.state, actor), control("Note", { type: "string" })];
  /** @type {Field} */
  const body = {
    node: h("div", "stack", change.node, note.node),
    read: () => ({ ...change.read(), note: note.read() }),
    blame: (path, detail) => (path[0] === "note" ? note : change).blame(path, detail),
  };
  // A blow that lands meanwhile stops the change only if it touched a value that the GM is setting.
  const beingSet = () => Object.keys(change.read()?.set ?? {});
  const post = fight.bookmark(({ state }) => beingSet().map((path) => valueAt(state.combatants[actor], path)));
  const send = async (/** @type {Json} */ asked) => {
    if (!change.read()) throw new Error("Nothing has been changed.");
    return post("/actions", { type: "adjust", actor, ...asked });
  };
  ask(`Adjust ${fight.nameOf(actor)}`, body, "Adjust", send, { intro: ADJUSTING_HINT });
}
