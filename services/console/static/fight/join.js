import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { sheetPicker } from "../forms/saved-sheets.js";
import { sheetField } from "../forms/sheet.js";
import { sidePicker, sidesOf } from "../forms/sides.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
import { dropZone, remarks } from "../start/drop.js";

/** @param {import("./fight.js").Fight} fight */
export function joinDialog(fight) {
  const side = sidePicker(sidesOf(fight.state));
  const [combatant, note] = [sheetField(fight.system, {}, { side }), control("Note", { type: "string" })];
  const roster = dropZone("Or drop a roster, to add everyone on it", async (file) => {
    const { warnings } = await fight.post("/roster", file);
    roster.closest("dialog")?.close();
    if (warnings.length) dialog("They have joined, but check these", remarks(warnings, "caution"));
  });
  // What the form already says, such as a side or that they are hidden, holds for a saved sheet too.
  const picker = sheetPicker(fight.system, (sheet) =>
    fight
      .act({ type: "join", combatant: { ...sheet, ...combatant.read() }, note: note.read() })
      .then(() => roster.closest("dialog")?.close(), complain),
  );
  const body = group({ combatant, note }, h("div", "stack", picker, combatant.node, note.node, roster));
  ask("Join the fight", body, "Join", (joining) => fight.act({ type: "join", combatant: {}, ...joining }));
}
