// The first page: ways to begin, and the fights that there are.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button } from "../lib/widgets.js";
import { session, systemNamed } from "../shell/api.js";
import { dropZone } from "./drop.js";
import { fightList } from "./list.js";
import { beginWith, openFight } from "./new-fight.js";

/** @import { Json } from "../types.js" */

/** @param {AbortSignal} signal */
export function homePage(signal) {
  return h("main", "home", !session().me.encounter && beginnings(signal), fightList(signal));
}

/** @param {AbortSignal} signal */
function beginnings(signal) {
  const shelf = h("div", "examples");
  session()
    .api.get("/examples", { signal })
    .then(({ examples }) => fill(shelf, Object.values(examples).map(example)));
  const blank = h("a", { href: "#/new", class: "button primary" }, icon("plus"), "New fight");
  return h(
    "section",
    "stack",
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, "Start a fight"), h("p", "muted", "Pick an example, or bring your own.")),
      blank,
    ),
    shelf,
    dropZone("Drop a roster (CSV or JSON) or an export, or choose a file", takeFile),
  );
}

/** @param {Json} example */
function example({ encounter }) {
  const face = [
    h("span", "caption", systemNamed(encounter.system).title),
    h("b", {}, encounter.name),
    h("span", "muted", encounter.combatants.map((/** @type {Json} */ { name }) => name).join(", ")),
  ];
  return button(face, () => session().api.post("/encounters", encounter).then(openFight), { class: "example" });
}

/** @param {File} file An export is told from a roster by its first record, which has no record before it. */
async function takeFile(file) {
  const opening = await file.slice(0, 2 ** 21).text();
  const isExport = /^\s*\{/.test(opening) && /"prev"\s*:\s*null/.test(opening);
  if (isExport || /\.(jsonl|ndjson)$/i.test(file.name)) return openFight(await session().api.post("/imports", file));
  beginWith(file);
}
