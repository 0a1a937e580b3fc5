// The list of fights, with its search.

import { fill, h } from "../lib/dom.js";
import { coalesced } from "../lib/tasks.js";
import { button, chip, select } from "../lib/widgets.js";
import { when } from "../lib/words.js";
import { session, systemNamed } from "../shell/api.js";

/** @import { Json } from "../types.js" */

/** @param {AbortSignal} signal */
export function fightList(signal) {
  const [list, foot] = [h("ul", "fights"), h("div", "foot")];
  /** @param {string} [cursor] */
  const load = async (cursor) => {
    const query = { q: search.value.trim(), status: status.value || null, limit: 30, cursor };
    const { encounters, next } = await session().api.get("/encounters", { query, signal });
    fill(list, cursor && [...list.children], encounters.map(row));
    const none = query.q || query.status ? "No fight matches that." : "No fights yet.";
    fill(foot, next ? button("Show more", () => load(next)) : !list.children.length && h("p", "empty", none));
  };
  const oninput = coalesced(() => load());
  const search = h("input", {
    type: "search",
    placeholder: "Search by name",
    "aria-label": "Search",
    maxlength: 200,
    oninput,
  });
  /** @type {[string, string][]} */
  const statuses = [
    ["", "All"],
    ["setup", "Not begun"],
    ["active", "Begun"],
    ["closed", "Closed"],
  ];
  const status = select(statuses, "", { "aria-label": "Status", oninput });
  oninput();
  const heading = h(session().me.encounter ? "h1" : "h2", {}, "Your fights");
  return h(
    "section",
    "stack",
    h("header", {}, heading, h("div", "tools", search, status)),
    h("div", "panel", list, foot),
  );
}

/** @param {Json} fight */
function row({ id, name, system, parent, updated, combatants, ...standing }) {
  const names = combatants.map((/** @type {Json} */ { name }) => name).join(", ");
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#/fights/${id}` },
      h("span", "title", h("b", {}, name), parent && chip("fork", "outline")),
      progress(standing, combatants),
      h("span", "muted cast", [systemNamed(system).title, names].filter(Boolean).join(" · ")),
      h("time", { class: "muted", datetime: updated }, when(updated)),
    ),
  );
}

/** @param {Json} standing @param {Json[]} combatants */
function progress({ status, round, winner }, combatants) {
  if (winner) return chip(`won by ${combatants.find(({ id }) => id === winner)?.name ?? winner}`, "good");
  return status === "active" ? chip(`round ${round}`, "accent") : chip(status === "setup" ? "not begun" : status);
}
