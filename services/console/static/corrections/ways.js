// The ways to correct a record. Each is a field that reads as its part of an amendment, once something is changed.

import { GM } from "../board/readings.js";
import { actionFields, actionTypes, withActor } from "../fight/action-fields.js";
import { effectField } from "../fight/effect.js";
import { control, labelled } from "../forms/controls.js";
import { diceField } from "../forms/dice.js";
import { grid, group } from "../forms/fields.js";
import { fill, h } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { words } from "../lib/words.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Action, Json } from "../types.js" */

/**
 * @typedef {object} Way
 * @property {string} label
 * @property {string} hint Shown until there is something to preview.
 * @property {HTMLElement} node
 * @property {() => Json | undefined} read
 */

/** @param {Fight} fight @param {Json} details Of the record. @returns {Way[]} The likeliest first. */
export function waysToCorrect(fight, { record: { action }, dice }) {
  const isDeed = fight.system.actions[action.type]["x-by"] === "combatant" && action.type !== "roll";
  const ways = [
    fight.view.dice.mode !== "server" && otherDice(fight, action, dice),
    (isDeed || action.type === "effect") && otherAction(fight, action),
    { label: "Strike it out", hint: "", node: h("div"), read: () => ({ actions: [] }) },
    forgottenEffect(fight),
  ];
  return ways.filter((way) => way !== false);
}

/** @param {Fight} fight @param {Action} action @param {Json[]} dice @returns {Way | false} */
function otherDice(fight, { type, actor }, dice) {
  const { actions, purposes } = fight.system;
  const thrown = Map.groupBy(
    dice.map(({ roll }) => roll),
    ({ combatant, purpose }) => `${combatant}.${purpose}`,
  );
  // A miss has no damage dice, and a hit will want them.
  for (const purpose of actor ? (actions[type]["x-rolls"] ?? []) : []) {
    const key = `${actor}.${purpose}`;
    if (!thrown.has(key)) thrown.set(key, [{ combatant: actor, purpose, formula: purposes[purpose] ?? "", faces: [] }]);
  }
  const boxes = [...thrown.values()].map((rolls) => {
    const [{ combatant, purpose, formula }] = rolls;
    const label = `${fight.nameOf(combatant)}: ${words(purpose)}`;
    const box = diceField(label, () => formula, rolls.map(asTyped).join(" "));
    const key = [actor, GM].includes(combatant) ? purpose : `${combatant}.${purpose}`;
    return { key, box, was: JSON.stringify(box.read()) };
  });
  const read = () => {
    const changed = boxes.filter(({ box, was }) => box.read() !== undefined && JSON.stringify(box.read()) !== was);
    return changed.length ? { rolls: Object.fromEntries(changed.map(({ key, box }) => [key, box.read()])) } : undefined;
  };
  const node = grid(boxes.map(({ box }) => box));
  return boxes.length > 0 && { label: "Other dice", hint: "Type what the dice really showed.", node, read };
}

/** @param {Json} roll */
function asTyped({ faces, total = "", formula }) {
  if (!faces.length) return String(total);
  return formula.includes("dF") ? faces.map((/** @type {number} */ face) => "-0+"[face + 1]).join("") : faces.join(" ");
}

/** @param {Fight} fight @param {Action} action @returns {Way} */
function otherAction(fight, action) {
  const { actions } = fight.system;
  const offered = actionTypes(fight).filter(([type]) => type === action.type || actions[type]["x-by"] === "combatant");
  const types = select(offered, action.type, { onchange: () => draw(fields.read()) });
  const place = h("div", "compact");
  let fields = group({});
  /** @param {Json} values */
  const draw = (values) => {
    const schema = actions[types.value];
    const parts = actionFields(fight, schema, values);
    if (schema["x-by"] === "combatant")
      parts.modifier = control("Modifier", { type: "integer", default: 0 }, values.modifier);
    parts.actor?.node.addEventListener("change", () => {
      draw(withActor(schema, fields.read()));
      place.querySelector("select")?.focus();
    });
    fields = group(parts);
    fill(place, fields.node);
  };
  draw(action);
  const now = () => ({ type: types.value, ...fields.read(), note: action.note });
  const was = JSON.stringify(now());
  return {
    label: "Another action",
    hint: "Change the target, the weapon or the bonus. It keeps the dice that still fit.",
    node: h("div", "stack", labelled("Action", types, () => types.value).node, place),
    read: () => (JSON.stringify(now()) === was ? undefined : { actions: [now()] }),
  };
}

/** @param {Fight} fight @returns {Way} */
function forgottenEffect(fight) {
  const effect = effectField(fight);
  const read = () => (effect.read().targets.length && effect.read().name ? { before: [effect.read()] } : undefined);
  return { label: "An effect before it", hint: "Pick the targets, and what befell them.", node: effect.node, read };
}
