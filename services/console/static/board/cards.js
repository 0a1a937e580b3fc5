// A card for each combatant. One is drawn again only when what it shows has changed.

import { classes, fill, h, keepInView, onResize } from "../lib/dom.js";
import { toolButtons } from "../lib/tools.js";
import { chip, meter } from "../lib/widgets.js";
import { conditionChip } from "./conditions.js";
import { bars, conditions, HEALTH, nameIn, said, valueAt } from "./readings.js";
import { awaited, inOrder, inRangeOf, sideColors, tiesOf } from "./ties.js";

/** @import { Tools } from "../lib/tools.js" */
/** @import { Combatant, Json, State, System } from "../types.js" */
/** @import { Tie } from "./ties.js" */

const MOST_PIPS = 10;

/** @typedef {(id: string, condition: string) => unknown} End */

/**
 * @param {System} system
 * @param {string[]} own
 * @param {(combatant: Combatant) => Tools} [toolsFor]
 * @param {End} [end] For a seat that may end a condition.
 */
export function cards(system, own, toolsFor, end) {
  const node = h("section", { class: "cards", "aria-label": "Combatants", tabindex: 0 });
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  let followed = "";

  /** @param {State} state */
  const show = (state) => {
    const [colorOf, ties, waitedOn, before] = [sideColors(state), tiesOf(state), awaited(state), drawn];
    drawn = new Map();
    for (const combatant of inOrder(state)) {
      const { id, status } = combatant;
      const props = {
        class: classes("card", status !== "active" && "down", waitedOn.includes(id) && "awaited"),
        "aria-label": nameIn(state, id),
        "--side": colorOf(id),
      };
      const bonds = ties.flatMap((tie) => bond(tie, id, state));
      const tools = toolsFor?.(combatant) ?? [];
      const look = JSON.stringify([combatant, props, bonds, tools, state.status]);
      const draw = () =>
        h(
          "article",
          props,
          face(system, state, combatant, own.includes(id), bonds, state.status === "closed" ? undefined : end),
          toolButtons(tools, nameIn(state, id)),
        );
      drawn.set(look, before.get(look) ?? draw());
    }
    fill(node, [...drawn.values()]);
    if (waitedOn[0] !== followed) keepInView(node, node.querySelector(".awaited"));
    followed = waitedOn[0];
  };
  onResize(node, () => keepInView(node, node.querySelector(".awaited")));
  return { node, show };
}

/**
 * @param {System} system
 * @param {State} state
 * @param {Combatant} combatant
 * @param {boolean} isOwn
 * @param {[string, string][]} bonds
 * @param {End} [end]
 */
function face(system, state, combatant, isOwn, bonds, end) {
  const { id, side, status, visibility, sheet } = combatant;
  const [name, tracks] = [nameIn(state, id), bars(system, combatant)];
  const near = inRangeOf(state, combatant)?.map((other) => nameIn(state, other));
  return [
    h("header", {}, h("h3", {}, name), isOwn && chip("you", "accent"), side !== id && side && h("span", "side", side)),
    h(
      "div",
      "gauges",
      tracks.length ? tracks.map(bar) : impression(combatant),
      status === "active" && system.display.pips.map(({ label, path }) => pips(label, valueAt(combatant, path))),
    ),
    h(
      "div",
      "chips",
      status !== "active" && chip(status, status === "left" ? "" : "bad"),
      visibility !== "open" && chip(visibility, "outline"),
      sheet?.bot && chip("bot", "outline"),
      combatant.conditions?.map((/** @type {Json} */ each) =>
        conditionChip(each, name, end && (() => end(id, each.name))),
      ),
      bonds.map(([text, kind]) => chip(text, kind)),
      conditions(system, combatant).map(({ text, isFlag }) => chip(text, isFlag ? "warn" : "")),
      near &&
        status === "active" &&
        (near.length ? h("span", "unseen", `In range of ${near.join(", ")}`) : chip("out of range")),
    ),
    sheet?.notes &&
      h("details", { class: "notes", "data-key": `notes ${id}` }, h("summary", {}, "Notes"), h("p", {}, sheet.notes)),
  ];
}

/** @param {{label: string, left: number, full: number}} reading */
function bar({ label, left, full }) {
  const share = left / Math.max(full, left, 1);
  const figure = h("span", "figure", h("b", {}, said(left)), ` / ${full}`);
  return h(
    "div",
    classes("gauge", share <= 0.25 ? "low" : share <= 0.5 && "half"),
    h("span", {}, label),
    meter(share),
    figure,
  );
}

/** @param {Combatant} combatant */
const impression = ({ health }) =>
  h("div", "gauge vague", h("span", {}, "Looks"), meter(HEALTH[health] ?? 0), h("span", "figure", health));

/** @param {string} label @param {number | undefined} left */
function pips(label, left) {
  if (left === undefined) return null;
  const dots = Array.from({ length: Math.min(left, MOST_PIPS) }, () => h("i"));
  return h(
    "div",
    "gauge",
    h("span", {}, label),
    h("span", "pips", dots),
    h("span", "figure", h("b", {}, left), " left"),
  );
}

/** @param {Tie} tie @param {string} id @param {State} state @returns {[string, string][]} */
function bond({ kind, from, to, label, score }, id, state) {
  const other = nameIn(state, id === from ? to : from);
  if (kind === "lock") return id === from || id === to ? [[`locked with ${other}`, kind]] : [];
  if (kind === "hold") return id === to ? [[`held by ${other}`, kind]] : id === from ? [[`holds ${other}`, kind]] : [];
  return id === to ? [[`${label} ${score}${from === to ? "" : ` from ${other}`}`, kind]] : [];
}
