import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { spoken, title } from "../lib/words.js";

const ON_THE_CARD = ["id", "name", "count", "side", "visibility"];

/** @param {import("../types.js").Combatant} combatant For a seat that may read their sheet and not adjust it. */
export function sheetDialog({ name, sheet }) {
  const lines = Object.entries(sheet).map(([field, value]) => [field, spoken(value, {})]);
  const telling = lines.filter(([field, said]) => !ON_THE_CARD.includes(field) && !["none", "no"].includes(said));
  const facts = telling.map(([field, said]) => [h("dt", {}, title(field)), h("dd", {}, said)]);
  dialog(name, h("dl", "facts", facts));
}
