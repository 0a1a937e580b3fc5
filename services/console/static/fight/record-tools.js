// What a seat can do about a record, in the narration, the timeline and Review. To offer something else, add a line.

import { canCorrect, correctionDialog } from "../corrections/dialog.js";
import { toolButtons } from "../lib/tools.js";

/** @import { Tools } from "../lib/tools.js" */

/** @param {import("./fight.js").Fight} fight @param {import("../types.js").LogRecord} record */
export function recordTools(fight, record) {
  /** @type {Tools} */
  const tools = [
    canCorrect(fight, record) && { label: "Correct…", icon: "pencil", run: () => correctionDialog(fight, record.seq) },
  ];
  return toolButtons(tools, `record ${record.seq}`);
}
