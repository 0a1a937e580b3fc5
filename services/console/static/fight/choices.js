// The API's choices as buttons. An answer is one click; an action with several targets or weapons is two at most.

import { fill, h } from "../lib/dom.js";
import { button, meter } from "../lib/widgets.js";
import { percent, plain, title } from "../lib/words.js";
import { costOf, oddsOf, particulars, targetsOf } from "./labels.js";

/** @import { Fight } from "./fight.js" */
/** @import { Action } from "../types.js" */
/** @typedef {(action: Action) => Promise<void>} Send */

/** An answer with more variants than this opens like any other action. On a turn, it shares the room with those. */
const MOST_VARIANTS = { prompted: 4, onTurn: 2 };
const KEY = "Each shows its chance of working, its cost, and the damage to expect.";

/** @param {Fight} fight @param {Action[]} choices One combatant's. @param {Send} send */
export function choiceButtons(fight, choices, send) {
  const kinds = [...Map.groupBy(choices, ({ type }) => type).values()];
  const isAnswer = (/** @type {Action[]} */ kind) =>
    kind[0].prompt
      ? kind.length <= MOST_VARIANTS.prompted
      : kind.length <= MOST_VARIANTS.onTurn && oddsOf(fight, kind[0]);
  const [answers, deeds] = [kinds.filter(isAnswer).flat(), kinds.filter((kind) => !isAnswer(kind))];
  return [
    answers.length > 0 && h("div", "answers", ...answers.map((choice) => answer(fight, choice, send))),
    answers.length > 1 && oddsOf(fight, answers[0]) && h("p", "key", KEY),
    deeds.length > 0 && deedButtons(fight, deeds, send, !answers.length && !fight.state.decided),
  ];
}

/** @param {Fight} fight @param {Action} choice @param {Send} send */
function answer(fight, choice, send) {
  const odds = oddsOf(fight, choice);
  const detail = [targetsOf(fight, choice), particulars(fight, choice)].filter(Boolean).join(", ");
  const face = [
    h("span", "what", h("b", {}, title(choice.type)), " ", h("span", {}, detail)),
    odds && [h("span", "chance", percent(odds.success)), meter(odds.success), h("span", "cost", costOf(odds))],
  ];
  return sender(fight, choice, face, send, "answer");
}

/** @param {Fight} fight @param {Action[][]} kinds @param {Send} send @param {boolean} openFirst */
function deedButtons(fight, kinds, send, openFirst) {
  const [row, drawer] = [h("div", "deeds"), h("div", "variants")];
  /** @param {Action[] | null} open */
  const draw = (open) => {
    const buttons = kinds.map((kind) => {
      const [first] = kind;
      if (kind.length > 1) {
        const props = { "aria-expanded": kind === open, title: plain(fight.system.actions[first.type].description) };
        return button(title(first.type), () => draw(kind === open ? null : kind), props);
      }
      const detail = [targetsOf(fight, first), particulars(fight, first)].filter(Boolean).join(", ");
      return sender(fight, first, [title(first.type), " ", detail && h("span", "muted", detail)], send, "deed");
    });
    fill(row, buttons);
    fill(drawer, open && variants(fight, open, send));
  };
  draw(openFirst && kinds[0].length > 1 ? kinds[0] : null);
  return [row, drawer];
}

/** @param {Fight} fight @param {Action[]} kind @param {Send} send A row for each target, if there is more to choose. */
function variants(fight, kind, send) {
  if (oddsOf(fight, kind[0])) return h("div", "answers", ...kind.map((choice) => answer(fight, choice, send)));
  const verb = title(kind[0].type);
  const byTarget = Map.groupBy(kind, (choice) => targetsOf(fight, choice));
  /** @param {Action} choice @param {string} label */
  const variant = (choice, label) => {
    const node = sender(fight, choice, label, send, "variant");
    node.ariaLabel = [verb, targetsOf(fight, choice), label]
      .filter((part, at, all) => part && all.indexOf(part) === at)
      .join(", ");
    return node;
  };
  if (byTarget.size === kind.length) {
    return h("div", "buttons", ...kind.map((choice) => variant(choice, targetsOf(fight, choice))));
  }
  return [...byTarget].map(([target, choices]) => {
    const buttons = choices.map((choice) => variant(choice, particulars(fight, choice) || verb));
    return h("div", "target", target && h("span", "name", target), h("div", "buttons", buttons));
  });
}

/**
 * @param {Fight} fight
 * @param {Action} choice
 * @param {import("../lib/dom.js").Child} face
 * @param {Send} send
 * @param {string} look
 */
function sender(fight, choice, face, send, look) {
  const hint = plain(fight.system.actions[choice.type].description);
  return button(face, () => send(choice), { class: look, title: hint, "data-action": choice.type });
}
