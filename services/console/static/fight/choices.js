// The API's choices as buttons. An answer is one click; an action with several targets or weapons is two at most.

import { fill, h } from "../lib/dom.js";
import { button, meter } from "../lib/widgets.js";
import { counted, percent, plain, title } from "../lib/words.js";
import { askedField } from "./boxes.js";
import { spendingOf, targetPicker } from "./use.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Fight, Offer } from "./fight.js" */
/** @import { Action, Field, Json } from "../types.js" */
/** @typedef {(action: Action) => Promise<void>} Send */

/** An answer with more variants than this opens like any other action. On a turn, it shares the room with those. */
const MOST_VARIANTS = { prompted: 4, onTurn: 2 };
const KEY = "Each defense shows its chance of working, its cost, and the damage to expect.";

/** @param {Action} action Each move that is played so has a button of its own. */
const isUse = ({ type }) => type === "use";

/** @param {Fight} fight @param {Offer[]} offers One combatant's. @param {Send} send */
export function choiceButtons(fight, offers, send) {
  const kinds = [...Map.groupBy(offers, ({ action }) => (isUse(action) ? `use ${action.move}` : action.type)).values()];
  const isAnswer = (/** @type {Offer[]} */ kind) =>
    kind[0].action.prompt ? kind.length <= MOST_VARIANTS.prompted : kind.length <= MOST_VARIANTS.onTurn && kind[0].odds;
  const [answers, deeds] = [kinds.filter(isAnswer).flat(), kinds.filter((kind) => !isAnswer(kind))];
  return [
    answers.length > 0 && h("div", "answers", ...answers.map((offer) => answer(fight, offer, send))),
    answers.length > 1 && answers[0].odds && h("p", "key", KEY),
    deeds.length > 0 && deedButtons(fight, deeds, send, !answers.length && !fight.state.decided),
  ];
}

/** @param {Fight} fight @param {Offer} offer @param {Send} send */
function answer(fight, { action, label, odds }, send) {
  const hasChance = odds && (odds.success > 0 || !fight.system.actions[action.type]["x-no-defense"]);
  const face = [
    h("span", "what", h("b", {}, label.action), " ", h("span", {}, particulars(label))),
    hasChance && [h("span", "chance", percent(odds.success)), meter(odds.success)],
    odds && h("span", "cost", costOf(odds)),
  ];
  return sender(fight, action, face, send, "answer");
}

/** @param {Fight} fight @param {Offer[][]} kinds @param {Send} send @param {boolean} openFirst */
function deedButtons(fight, kinds, send, openFirst) {
  const [row, drawer] = [h("div", "deeds"), h("div", "variants")];
  const opens = (/** @type {Offer[]} */ kind) =>
    kind.length > 1 || isUse(kind[0].action) || Object.keys(kind[0].label.asks).length > 0;
  /** @param {Offer[] | null} open */
  const draw = (open) => {
    const buttons = kinds.map((kind) => {
      const [{ action, label }] = kind;
      if (!opens(kind)) return sender(fight, action, [label.action, aside(particulars(label))], send, "deed");
      const props = { "aria-expanded": kind === open, title: plain(fight.system.actions[action.type].description) };
      const face = isUse(action) ? [title(action.move), aside(spendingOf(fight, action))] : label.action;
      const key = `${action.type} ${isUse(action) ? action.move : ""}`;
      return button(face, () => draw(kind === open ? null : kind), { ...props, "data-key": key });
    });
    fill(row, buttons);
    fill(drawer, open && variants(fight, open, send));
  };
  draw(openFirst && opens(kinds[0]) ? kinds[0] : null);
  return [row, drawer];
}

/** @param {Fight} fight @param {Offer[]} kind @param {Send} send A row for each target, if there is more to choose. */
function variants(fight, kind, send) {
  if (isUse(kind[0].action)) return targetPicker(fight, kind[0].action, send);
  if (kind[0].odds) return h("div", "answers", ...kind.map((offer) => answer(fight, offer, send)));
  /** @type {Record<string, Field>} */
  const asked = {};
  for (const [name, usual] of kind.flatMap(({ label }) => Object.entries(label.asks))) {
    asked[name] ??= askedField(fight, kind[0].action.type, name, usual);
  }
  /** @param {Offer} offer @param {Child} face */
  const variant = ({ action, label }, face) => {
    const answers = () => Object.fromEntries(Object.keys(label.asks).map((name) => [name, asked[name].read()]));
    const node = sender(fight, action, face, () => send({ ...action, ...answers() }), "variant");
    node.ariaLabel = [label.action, label.target, label.detail].filter(Boolean).join(", ");
    return node;
  };
  const byTarget = [...Map.groupBy(kind, ({ label }) => label.target)];
  const rows = byTarget.map(([target, offers]) => {
    const buttons = offers.map((offer) => variant(offer, offer.label.detail || offer.label.action));
    return h("div", "target", target && h("span", "name", target), h("div", "buttons", buttons));
  });
  const oneEach = () => kind.map((offer) => variant(offer, [offer.label.target, aside(offer.label.detail)]));
  const fields = Object.values(asked).map(({ node }) => node);
  return [
    fields.length > 0 && h("div", "fields", fields),
    byTarget.length === kind.length ? h("div", "buttons", oneEach()) : rows,
  ];
}

/** @param {Fight} fight @param {Action} action @param {Child} face @param {Send} send @param {string} look */
function sender(fight, action, face, send, look) {
  const hint = plain(fight.system.actions[action.type].description);
  return button(face, () => send(action), { class: look, title: hint, "data-action": action.type });
}

/** @param {Offer["label"]} label */
const particulars = ({ target, detail }) => [target, detail].filter(Boolean).join(", ");

/** @param {string} text */
const aside = (text) => text && h("span", "muted", ` ${text}`);

/** @param {Json} odds What an answer costs, and what it risks. */
function costOf({ cost, cost_unit: unit, expected_damage: damage, down }) {
  const parts = [
    cost ? counted(cost, unit) : "free",
    damage > 0 && `${damage.toFixed(1)} damage`,
    down > 0 && `${percent(down)} down`,
  ];
  return parts.filter(Boolean).join(" · ");
}
