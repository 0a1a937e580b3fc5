// What a seat can do to a combatant from their card. To offer something else, add a line to `cardTools`.

import { sheetDialog } from "../board/sheet.js";
import { keepsSheets, saveSheetDialog } from "../forms/saved-sheets.js";
import { adjustDialog } from "./adjust.js";
import { botTools } from "./bots.js";
import { concedeDialog, ordersDialog } from "./by-post.js";
import { checkDialog } from "./check.js";
import { effectDialog } from "./effect.js";
import { leaveDialog } from "./gm.js";

/** @import { Tools } from "../lib/tools.js" */

/** @param {import("./fight.js").Fight} fight @param {import("../types.js").Combatant} combatant @returns {Tools} */
export function cardTools(fight, combatant) {
  const { id: actor, status, visibility, sheet } = combatant;
  const [{ runs }, name, isHidden] = [fight, fight.nameOf(actor), visibility === "hidden"];
  const reveal = () => fight.act({ type: "adjust", actor, set: { visibility: isHidden ? "veiled" : "open" } });
  const [isHere, mayAct] = [status !== "left", fight.actsFor(actor) && fight.state.status !== "closed"];
  return [
    mayAct && isHere && { label: "Check", spoken: `Check for ${name}`, run: () => checkDialog(fight, actor) },
    runs && { label: "Adjust", run: () => adjustDialog(fight, actor) },
    !runs && Boolean(sheet) && { label: "Sheet", spoken: `Sheet of ${name}`, run: () => sheetDialog(combatant) },
    !runs &&
      mayAct &&
      isHere && { label: "Orders", spoken: `Orders of ${name}`, run: () => ordersDialog(fight, actor) },
    runs && visibility !== "open" && { label: isHidden ? "Reveal" : "Unveil", run: reveal, sends: "adjust" },
    ...(runs && status === "active" ? botTools(fight, combatant) : []),
    runs &&
      isHere && {
        label: "Effect…",
        spoken: `Effect on ${name}`,
        run: () => effectDialog(fight, [actor]),
        isSeldom: true,
      },
    keepsSheets() && { label: "Save sheet…", run: () => saveSheetDialog(fight.system, combatant), isSeldom: true },
    !runs && mayAct && isHere && { label: "Concede…", run: () => concedeDialog(fight, actor), isSeldom: true },
    runs && isHere && { label: "Leave", run: () => leaveDialog(fight, actor), isSeldom: true },
  ];
}
