// What a seat can do about a record, in the narration, the timeline and Review. To offer something else, add a line.

import { canCorrect, correctionDialog } from "../corrections/dialog.js";
import { toolButtons } from "../lib/tools.js";
import { objectDialog, speaksFor } from "./by-post.js";

/** @import { Tools } from "../lib/tools.js" */

/** @param {import("./fight.js").Fight} fight @param {import("../types.js").LogRecord} record */
export function recordTools(fight, record) {
  /** @type {Tools} */
  const tools = [
    speaksFor(fight).length > 0 && {
      label: "Object",
      spoken: `Object to record ${record.seq}`,
      icon: "flag",
      run: () => objectDialog(fight, record.seq),
    },

    canCorrect(fight, record) && { label: "Correct…", icon: "pencil", run: () => correctionDialog(fight, record.seq) },
  ];
  return toolButtons(tools, `record ${record.seq}`);
}
