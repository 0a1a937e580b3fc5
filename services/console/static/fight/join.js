import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { sheetField } from "../forms/sheet.js";
import { h } from "../lib/dom.js";
import { dropZone } from "../start/drop.js";

/** @param {import("./fight.js").Fight} fight */
export function joinDialog(fight) {
  const [combatant, note] = [sheetField(fight.system), control("Note", { type: "string" })];
  const roster = dropZone("Or drop a roster, to add everyone on it", async (file) => {
    await fight.post("/roster", file);
    roster.closest("dialog")?.close();
  });
  const body = group({ combatant, note }, h("div", "stack", combatant.node, note.node, roster));
  ask("Join the fight", body, "Join", (joining) => fight.act({ type: "join", combatant: {}, ...joining }));
}
