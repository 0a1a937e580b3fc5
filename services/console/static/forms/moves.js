// A sheet's moves: picked from the system's common ones or made up, and each open to editing.

import { h } from "../lib/dom.js";
import { framed, group, properties, repeated } from "./fields.js";
import { presetButtons } from "./presets.js";
import { resolved } from "./schema.js";

/** @import { Field, Json, System } from "../types.js" */

/** @param {System} system @param {Json[]} moves @returns {Field} */
export function movesField({ sheet, stock }, moves) {
  const defs = sheet.$defs ?? {};
  const schema = resolved(sheet.properties?.moves.items ?? {}, defs);
  /** @param {Json} [move] One that is filled in is folded to its name. @returns {Field} */
  const row = (move) => {
    const inner = group(properties(schema, move, { defs, stock }));
    const [name, fault] = [h("summary", {}, move?.id ?? "A new move"), h("p", "fault")];
    const oninput = () => name.replaceChildren(inner.read()?.id ?? "A new move");
    return {
      node: h("details", { open: !move, oninput }, name, inner.node, fault),
      read: inner.read,
      blame(path, detail) {
        if (!inner.blame(path, detail)) fault.textContent = detail;
        return true;
      },
    };
  };
  const list = repeated("move", row, moves);
  const common = presetButtons("Add a common move", stock.moves, list.add);
  return framed("Moves", { ...list, node: h("div", "moves", list.node, common) });
}
