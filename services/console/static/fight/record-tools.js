// What a seat can do about a record, in the narration, the timeline and Review. To offer something else, add a line.

import { toolButtons } from "../lib/tools.js";

/** @import { Tools } from "../lib/tools.js" */

/** @param {import("./fight.js").Fight} _fight @param {import("../types.js").LogRecord} record */
export function recordTools(_fight, record) {
  /** @type {Tools} */
  const tools = [];
  return toolButtons(tools, `record ${record.seq}`);
}
