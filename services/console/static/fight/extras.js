// The note, modifier and typed dice that go with whichever choice is clicked next.

import { control } from "../forms/controls.js";
import { diceField, keyedWhole } from "../forms/dice.js";
import { group } from "../forms/fields.js";
import { clearFaults, showFaults } from "../forms/form.js";
import { fill, h } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
import { title } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Action, Field, System } from "../types.js" */

/** @param {Fight} fight */
export function extras(fight) {
  const note = control("Note", { type: "string" });
  const node = h("div", "extras");
  let [body, asked, sending] = [group({ note }), "", false];

  /** Offers the dice that the present choices may call for. A half-written note outlives the change. */
  const fit = () => {
    const purposes = purposesOnOffer(fight);
    const wanted = JSON.stringify([fight.choices[0]?.actor, purposes]);
    if (wanted === asked) return;
    asked = wanted;
    const dice = purposes.map(([key, label, formula]) => /** @type {const} */ ([key, diceField(label, formula)]));
    const rolls = keyedWhole(group(Object.fromEntries(dice)));
    const modifier = control("Modifier", { type: "integer", default: 0 });
    const modifies = fight.choices[0]?.actor && (fight.isGm || fight.view.dice.mode !== "server");
    body = group({ note, modifier, rolls }, node);
    fill(
      node,
      note.node,
      modifies && modifier.node,
      dice.map(([, field]) => field.node),
    );
  };

  /** @param {Action} choice */
  const send = async (choice) => {
    if (sending) return;
    sending = true;
    clearFaults(node);
    const [given, inputs] = [body, [...node.querySelectorAll("input")]];
    const action = { ...choice, ...given.read() };
    try {
      if (blameStrayDice(fight.system, action, given))
        return node.querySelector("input[aria-invalid]")?.scrollIntoView({ block: "center" });
      await fight.act(action);
      for (const input of inputs) input.value = "";
    } catch (error) {
      if (showFaults(given, error)) complain(error);
    } finally {
      sending = false;
    }
  };
  return { node, fit, send };
}

/**
 * The API passes over dice that an action does not call for, and would roll in place of the one on the table.
 * @param {System} system @param {Action} action @param {Field} fields
 */
function blameStrayDice(system, action, fields) {
  const [wanted, typed] = [likelyPurposes(system, [action]), Object.keys(action.rolls ?? {})];
  if (!action.actor || !wanted.length || !typed.length || typed.some((name) => wanted.includes(name))) return false;
  const boxes = wanted.map(title).join(" or ");
  return fields.blame(["rolls", typed[0]], `Not used by ${title(action.type)}. Type it under ${boxes}, or clear it.`);
}

/** @param {Fight} fight @returns {[key: string, label: string, formula: string | null][]} */
function purposesOnOffer({ system, choices, state, view }) {
  if (view.dice.mode === "server" || !choices.length) return [];
  if (choices[0].actor)
    return likelyPurposes(system, choices).map((name) => [name, title(name), system.purposes[name]]);
  const standing = Object.values(state.combatants).filter(({ status }) => status === "active");
  const few = choices[0].type === "start" && standing.length <= 8;
  return few ? standing.map(({ id, name }) => [`${id}.initiative`, name, system.purposes.initiative]) : [];
}

/** @param {System} system @param {Action[]} choices The purposes that their schemas name. The dialog has all. */
function likelyPurposes(system, choices) {
  const descriptions = choices.map(({ type }) => system.actions[type].description ?? "");
  return Object.keys(system.purposes).filter((purpose) => descriptions.some((text) => text.includes(`\`${purpose}\``)));
}
