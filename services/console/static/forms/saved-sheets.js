// Saved sheets: finding one by a few letters, and keeping a combatant's.

import { fill, h, newId } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { button } from "../lib/widgets.js";
import { session } from "../shell/api.js";
import { loader } from "../shell/loader.js";
import { send } from "../writes/send.js";
import { control } from "./controls.js";
import { group } from "./fields.js";
import { ask } from "./form.js";

/** @import { Json, System } from "../types.js" */
/** @typedef {{id: string, sheet: Json}} Saved */

const MAX_SHOWN = 6;

/** Sheets belong to the admin or an API key. A seat has none. */
export const keepsSheets = () => !session().me.encounter;

/**
 * A search box and a count. Enter takes the first match. It is empty for a seat, and while nothing is saved.
 * @param {System} system
 * @param {(sheet: Json) => unknown} add Given a copy of the saved sheet, with the count.
 */
export function sheetPicker(system, add) {
  const node = h("div", "stack tight");
  if (!keepsSheets()) return node;
  /** @type {Saved[]} */
  let saved = [];
  const words = h("input", { type: "search", id: newId(), placeholder: "A few letters", autocomplete: "off" });
  const count = h("input", { type: "number", id: newId(), min: 1, max: 200, placeholder: "1" });
  const matches = h("div", { class: "matches", role: "group", "aria-label": "Saved sheets" });
  const take = async (/** @type {Saved} */ { sheet }) => {
    if (!count.reportValidity()) return;
    const copies = count.valueAsNumber || sheet.count;
    words.value = count.value = "";
    draw();
    await add({ ...sheet, count: copies });
    words.focus();
  };
  const draw = () => {
    const typed = folded(words.value).split(/\s+/);
    const found = saved.filter(({ id, sheet }) => typed.every((word) => folded(`${id} ${sheet.name}`).includes(word)));
    const offer = (/** @type {Saved} */ each) =>
      button([each.sheet.name, each.sheet.count > 1 && ` ×${each.sheet.count}`], () => take(each), {
        icon: "plus",
        class: "small",
        title: each.id,
      });
    const more = found.length > MAX_SHOWN && h("span", "muted", `and ${found.length - MAX_SHOWN} more`);
    fill(matches, found.slice(0, MAX_SHOWN).map(offer), more, !found.length && h("span", "muted", "None matches."));
  };
  words.addEventListener("input", draw);
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (words.value.trim()) matches.querySelector("button")?.click();
  });
  /** @param {string} label @param {HTMLInputElement} input */
  const field = (label, input) => h("div", "field", h("label", { for: input.id }, label), input);
  const finder = h("div", "finder", field("From saved sheets", words), field("How many", count));
  const { status } = loader({
    signal: AbortSignal.timeout(60_000),
    read: () => session().api.get("/sheets", { query: { system: system.name }, retries: 0 }),
    draw({ sheets }) {
      saved = sheets;
      fill(node, saved.length > 0 && [finder, matches]);
      draw();
    },
  });
  return h("div", "picker", node, status);
}

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Keeps what a combatant is in any fight: no id, no number from a `count`, and no side that was only their own.
 * @param {System} system @param {import("../types.js").Combatant} combatant
 */
export function saveSheetDialog(system, { id, sheet: { id: _id, count: _count, side, ...sheet } }) {
  const stem = id.replace(/-\d+$/, "");
  const name = control("Name", { type: "string" }, stem === id ? sheet.name : sheet.name.replace(/ \d+$/, ""));
  const save = async (/** @type {Json} */ named) => {
    const kept = { ...sheet, name: named.name ?? "", side: [id, stem].includes(side) ? undefined : side };
    const { sheets } = await send(session().api, `/sheets/${system.name}`, { combatants: [kept] });
    setTimeout(() => toast(`Saved as ${sheets[0].id}.`)); // Once the dialog has closed.
  };
  const intro = "It is saved unhurt, to add to any fight, and replaces a saved sheet of the same name.";
  ask("Save this sheet", group({ name }), "Save", save, { intro });
}
