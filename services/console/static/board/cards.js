// A card for each combatant. One is drawn again only when what it shows has changed.

import { classes, fill, h, keepInView, onResize } from "../lib/dom.js";
import { chip, meter } from "../lib/widgets.js";
import { title } from "../lib/words.js";
import { BUDGET, conditions, fullOf, HEALTH } from "./readings.js";
import { awaited, inOrder, sideColors, tiesOf } from "./ties.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Combatant, State, System } from "../types.js" */
/** @import { Tie } from "./ties.js" */

const MOST_PIPS = 10;

/** @param {System} system @param {string[]} own @param {(combatant: Combatant) => Child} [toolsFor] */
export function cards(system, own, toolsFor) {
  const node = h("section", { class: "cards", "aria-label": "Combatants", tabindex: 0 });
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  let followed = "";

  /** @param {State} state */
  const show = (state) => {
    const [colorOf, ties, waitedOn, before] = [sideColors(state), tiesOf(state), awaited(state), drawn];
    drawn = new Map();
    for (const combatant of inOrder(state)) {
      const { id, name, status } = combatant;
      const props = {
        class: classes("card", status !== "active" && "down", waitedOn.includes(id) && "awaited"),
        "aria-label": name,
        "--side": colorOf(id),
      };
      const bonds = ties.flatMap((tie) => bond(tie, id, state));
      const look = JSON.stringify([combatant, props, bonds, state.status]);
      const draw = () => h("article", props, face(system, combatant, own.includes(id), bonds), toolsFor?.(combatant));
      drawn.set(look, before.get(look) ?? draw());
    }
    fill(node, [...drawn.values()]);
    if (waitedOn[0] !== followed) keepInView(node, node.querySelector(".awaited"));
    followed = waitedOn[0];
  };
  onResize(node, () => keepInView(node, node.querySelector(".awaited")));
  return { node, show };
}

/** @param {System} system @param {Combatant} combatant @param {boolean} isOwn @param {[string, string][]} bonds */
function face(system, combatant, isOwn, bonds) {
  const { id, name, side, status, visibility } = combatant;
  const tracks = system.tracks.filter((track) => typeof combatant[track] === "number");
  const budgets = Object.keys(combatant).filter((name) => BUDGET.test(name));
  const near = combatant.in_range_of;
  return [
    h("header", {}, h("h3", {}, name), isOwn && chip("you", "accent"), side !== id && side && h("span", "side", side)),
    h(
      "div",
      "gauges",
      tracks.length ? tracks.map((track) => bar(combatant, track)) : impression(combatant),
      status === "active" && budgets.map((budget) => pips(budget, combatant[budget])),
    ),
    h(
      "div",
      "chips",
      status !== "active" && chip(status, status === "left" ? "" : "bad"),
      visibility !== "open" && chip(visibility, "outline"),
      bonds.map(([text, kind]) => chip(text, kind)),
      conditions(system, combatant).map(({ text, isFlag }) => chip(text, isFlag ? "warn" : "")),
      near &&
        status === "active" &&
        (near.length ? h("span", "unseen", `In range of ${near.join(", ")}`) : chip("out of range")),
    ),
  ];
}

/** @param {Combatant} combatant @param {string} track */
function bar(combatant, track) {
  const [left, full] = [combatant[track], fullOf(combatant, track)];
  if (!left && !full) return null;
  const share = left / Math.max(full, left, 1);
  const figure = h("span", "figure", h("b", {}, String(left).replace("-", "−")), ` / ${full}`);
  return h(
    "div",
    classes("gauge", share <= 0.25 ? "low" : share <= 0.5 && "half"),
    h("span", {}, title(track)),
    meter(share),
    figure,
  );
}

/** @param {Combatant} combatant */
const impression = ({ health }) =>
  h("div", "gauge vague", h("span", {}, "Looks"), meter(HEALTH[health] ?? 0), h("span", "figure", health));

/** @param {string} budget @param {number} left */
function pips(budget, left) {
  const dots = Array.from({ length: Math.min(left, MOST_PIPS) }, () => h("i"));
  const label = h("span", {}, title(budget.replace(BUDGET, "")));
  return h("div", "gauge", label, h("span", "pips", dots), h("span", "figure", h("b", {}, left), " left"));
}

/** @param {Tie} tie @param {string} id @param {State} state @returns {[string, string][]} */
function bond({ kind, from, to, label, score }, id, state) {
  const other = state.combatants[id === from ? to : from].name;
  if (kind === "lock") return id === from || id === to ? [[`locked with ${other}`, kind]] : [];
  if (kind === "hold") return id === to ? [[`held by ${other}`, kind]] : id === from ? [[`holds ${other}`, kind]] : [];
  return id === to ? [[`${label} ${score}${from === to ? "" : ` from ${other}`}`, kind]] : [];
}
