import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { spoken, title } from "../lib/words.js";

const ON_THE_CARD = ["id", "name", "count", "side", "visibility"];

/**
 * @param {import("../types.js").Combatant} combatant Opens their sheet, for a seat that may read it and not adjust it.
 */
export function sheetTool({ name, sheet }) {
  const open = () => {
    const lines = Object.entries(sheet).map(([field, value]) => [field, spoken(value, {})]);
    const telling = lines.filter(([field, said]) => !ON_THE_CARD.includes(field) && !["none", "no"].includes(said));
    dialog(
      name,
      h(
        "dl",
        "facts",
        telling.map(([field, said]) => [h("dt", {}, title(field)), h("dd", {}, said)]),
      ),
    );
  };
  return sheet && h("footer", {}, button("Sheet", open, { class: "quiet small", "aria-label": `Sheet of ${name}` }));
}
