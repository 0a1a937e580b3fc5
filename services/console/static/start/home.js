// The first page: ways to begin, and the fights that there are.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button } from "../lib/widgets.js";
import { session, systemNamed } from "../shell/api.js";
import { loader } from "../shell/loader.js";
import { resume, send } from "../writes/send.js";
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
  const { api } = session();
  const examples = loader({
    signal,
    read: () => api.get("/examples", { signal }),
    draw: (answer) => fill(shelf, Object.values(answer.examples).map(example)),
  });
  const takeExport = (/** @type {File} */ file) => send(api, "/imports", file, { timeout: 3_660_000 }).then(openFight);
  resume(api, "/encounters")?.then(openFight);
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
    examples.status,
    dropZone("Drop a roster (a spreadsheet or JSON) or an export anywhere, or choose a file", beginWith, {
      takeExport,
    }),
  );
}

/** @param {Json} example */
function example({ encounter }) {
  const face = [
    h("span", "caption", systemNamed(encounter.system).title),
    h("b", {}, encounter.name),
    h("span", "muted", encounter.combatants.map((/** @type {Json} */ { name }) => name).join(", ")),
  ];
  return button(face, () => send(session().api, "/encounters", encounter).then(openFight), { class: "example" });
}
