// The GM sets the order of play: for an ambush, for a new round, or in the middle of one.

import { inOrder, sideColors } from "../board/ties.js";
import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { fill, focusOn, h } from "../lib/dom.js";
import { draggable, moved } from "../lib/dragging.js";
import { iconButton } from "../lib/widgets.js";
import { initials } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json, State } from "../types.js" */

/** @param {State} state */
const standing = (state) => inOrder(state).flatMap(({ id, status }) => (status === "active" ? id : []));

/** @param {Fight} fight The action that would open a round now, if one would. */
const openerOf = ({ choices }) => choices.find(({ type }) => ["start", "next_round"].includes(type));

/** @param {Fight} fight */
export const canOrder = (fight) =>
  fight.runs && !fight.state.prompts.length && Boolean(fight.state.turn || openerOf(fight));

/** @param {Fight} fight @param {string} id @param {string} onto A token was dropped on another. */
export function dropToken(fight, id, onto) {
  const all = inOrder(fight.state).map((combatant) => combatant.id);
  const order = moved(all, id, all.indexOf(onto)).filter((each) => standing(fight.state).includes(each));
  return openerOf(fight) ? orderDialog(fight, order) : fight.act({ type: "reorder", order });
}

/** @param {Fight} fight @param {string[]} [order] */
export function orderDialog(fight, order = standing(fight.state)) {
  const [{ state }, opener, list] = [fight, openerOf(fight), h("ol", "ordering")];
  const [colorOf, news] = [sideColors(state), h("p", { class: "unseen", role: "status" })];
  /** @param {string} id @param {number} to */
  const move = (id, to) => {
    order = moved(order, id, to);
    fill(list, order.map(row));
    news.textContent = `${fight.nameOf(id)} is ${order.indexOf(id) + 1} of ${order.length}.`;
  };
  /** @param {string} id @param {number} at */
  const row = (id, at) => {
    const name = fight.nameOf(id);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      move(id, at + step);
    };
    return h(
      "li",
      { "--side": colorOf(id), onkeydown, ...draggable(id, (dropped) => move(dropped, at)) },
      h("span", { class: "token", "aria-hidden": true }, initials(state.combatants[id].name)),
      h("span", "name", name),
      iconButton("up", `Move ${name} earlier`, () => move(id, at - 1)),
      iconButton("down", `Move ${name} later`, () => move(id, at + 1)),
    );
  };
  fill(list, order.map(row));
  const names = order.map((id) => fight.nameOf(id));
  const turn = control("Has the turn", { enum: order, labels: names, default: state.turn });
  const body = group(opener ? {} : { turn }, h("div", "stack", list, !opener && turn.node, news));
  const post = fight.bookmark(({ state }) => [state.round, state.turn, standing(state)]);
  const send = (/** @type {Json} */ asked) => post("/actions", { type: "reorder", ...opener, order, ...asked });
  const intro = `Drag a name, or move it with the arrow keys.${opener ? " Nobody rolls initiative." : ""}`;
  ask("The order of play", body, opener ? `Start round ${state.round + 1}` : "Change the order", send, { intro });
  focusOn(list, `Move ${names[0]} later`);
}
