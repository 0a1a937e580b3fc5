// A condition that somebody bears, as a chip that says when it ends.

import { h } from "../lib/dom.js";
import { chip, iconButton } from "../lib/widgets.js";
import { counted, signed, spoken, words } from "../lib/words.js";

/** @import { Json } from "../types.js" */

/** @param {Json} condition A veiled bearer's has only its name. @param {string} bearer @param {() => unknown} [end] */
export function conditionChip(condition, bearer, end) {
  const { name, secret } = condition;
  const remarks = [ending(condition), secret && "secret"].filter(Boolean);
  const text = h(
    "span",
    { title: workings(condition) || undefined },
    h("b", {}, name),
    remarks.map((each) => ` · ${each}`),
  );
  return chip(
    [text, end && iconButton("close", `End ${name} for ${bearer}`, end, { "data-action": "end_condition" })],
    "warn borne",
  );
}

/** @param {Json} condition */
function ending({ last_round: round, turns_left: turns }) {
  const ends = [turns && `for ${counted(turns, "more turn")}`, round && `until round ${round} ends`].filter(Boolean);
  return ends.join(", or ") || (round === null && "until ended");
}

/** @param {Json} condition */
function workings({ modifiers = {}, forbids = [], each_round: eachRound }) {
  const parts = [
    ...Object.entries(modifiers).map(([purpose, value]) => `${signed(value)} to ${words(purpose)}`),
    ...forbids.map((/** @type {string} */ what) => `no ${words(what)}`),
    eachRound && `${spoken(eachRound, {})} each round`,
  ];
  return parts.filter(Boolean).join(", ");
}
