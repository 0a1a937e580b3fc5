// The order of play as a row of tokens. Blows, holds and locks arch over it, and melee range runs under it.

import { classes, fill, h, onResize, svg } from "../lib/dom.js";
import { draggable } from "../lib/dragging.js";
import { initials } from "../lib/words.js";
import { rangeArcs, tieArcs } from "./arcs.js";
import { nameIn } from "./readings.js";
import { awaited, inOrder, inRangeOf, sideColors, tiesOf } from "./ties.js";

/** @import { Combatant, State } from "../types.js" */

const [NARROWEST, WIDEST] = [86, 190];

/** @typedef {(id: string, onto: string) => unknown} Drop */

/** @param {import("../lib/dom.js").Child} [tools] @param {Drop} [drop] For a seat that may drag the tokens. */
export function lineup(tools, drop) {
  const round = h("h2");
  const scroller = h("div", { class: "lineup", tabindex: 0, role: "group", "aria-label": "Order of play" });
  const key = h("span", "range-key", "in melee");
  /** @type {State | undefined} */
  let shown;
  let followed = "";

  /** @param {State} state */
  const show = (state) => {
    shown = state;
    fill(round, state.round ? `Round ${state.round}` : "Before the fight");
    const combatants = inOrder(state);
    const step = Math.max(NARROWEST, Math.min(WIDEST, Math.floor(scroller.clientWidth / combatants.length)));
    const places = new Map(combatants.map(({ id }, index) => [id, step * (index + 0.5)]));
    const ranged = combatants.some((combatant) => inRangeOf(state, combatant));
    key.hidden = !ranged;
    const width = step * combatants.length;
    const drawing = h(
      "div",
      { class: "drawing", "--step": `${step}px` },
      svg("svg", { width, height: 68, "aria-hidden": true }, tieArcs(tiesOf(state), places, 68)),
      tokens(state, combatants, state.prompts.length || state.status === "closed" ? undefined : drop),
      ranged && svg("svg", { width, height: 26, "aria-hidden": true }, rangeArcs(state, places)),
    );
    fill(scroller, combatants.length ? drawing : h("p", "empty", "Nobody has joined yet."));
    const [next] = awaited(state);
    if (scroller.clientWidth && next && next !== followed) {
      followed = next;
      scroller.scrollLeft = (places.get(next) ?? 0) - scroller.clientWidth / 2;
    }
  };
  onResize(scroller, () => shown && show(shown));
  return { node: h("section", "panel order", h("header", {}, round, key, tools), scroller), show };
}

/** @param {State} state @param {Combatant[]} combatants @param {Drop} [drop] */
function tokens(state, combatants, drop) {
  const [colorOf, waitedOn] = [sideColors(state), awaited(state)];
  const items = combatants.map(({ id, name, status, visibility, health }) => {
    const hasTurn = id === state.turn && state.status === "active";
    const asked = state.prompts.length > 0 && waitedOn.includes(id);
    const marks = classes(
      status !== "active" && "down",
      visibility === "hidden" && "concealed",
      waitedOn.includes(id) && "awaited",
    );
    const dragging = drop && status === "active" && draggable(id, (dropped) => drop(dropped, id));
    return h(
      "li",
      {
        ...dragging,
        class: marks,
        "aria-current": hasTurn ? "step" : undefined,
        "--side": colorOf(id),
        title: nameIn(state, id),
      },
      h("span", { class: "token", "aria-hidden": true }, initials(name)),
      h("span", "name", nameIn(state, id)),
      h("span", "standing", asked ? "to answer" : hasTurn ? "has the turn" : status === "active" ? health : status),
    );
  });
  return h("ol", {}, items);
}
