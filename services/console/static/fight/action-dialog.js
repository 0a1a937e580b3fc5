// Any action of the system, with every field that it takes.

import { control, labelled } from "../forms/controls.js";
import { diceField, keyedWhole } from "../forms/dice.js";
import { framed, grid, group, properties } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { only } from "../forms/schema.js";
import { fill, h } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { plain, title } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Field, Json, Schema } from "../types.js" */

const FOR_PROGRAMS = ["type", "rolls", "entropy", "prompt", "on_behalf_of", "meta", "expected_seq", "note", "modifier"];
/** These have dialogs of their own. */
const ELSEWHERE = ["join", "join_roster", "adjust", "close", "roll"];

/** @param {Fight} fight @param {Json} [begun] What the form starts with. */
export function actionDialog(fight, begun = { type: "ruling" }) {
  const offered = Object.entries(fight.system.actions)
    .filter(([type, schema]) => !ELSEWHERE.includes(type) && (fight.isGm || schema["x-by"] === "combatant"))
    .map(/** @returns {[string, string]} */ ([type]) => [type, title(type)]);
  const types = select(offered.sort(), begun.type, { onchange: () => draw() });
  const [type, place] = [labelled("Action", types, () => types.value), h("div", "stack")];
  /** @type {Field} */
  let fields;
  /** @type {string | undefined} Named, so that a slow answer cannot land on a later prompt. */
  let prompt;
  const note = control("Note", { type: "string" });
  const draw = () => {
    const choice = fight.choices.find(({ type, actor }) => type === types.value && actor === begun.actor);
    prompt = choice?.prompt;
    fields = actionFields(fight, types.value, choice ?? { actor: begun.actor ?? fight.state.turn }, note);
    fill(place, h("p", "intro", plain(fight.system.actions[types.value].description)), fields.node);
  };
  draw();
  /** @type {Field} */
  const body = {
    node: h("div", "stack", type.node, place),
    read: () => ({
      type: types.value,
      prompt: fields.read()?.actor === begun.actor ? prompt : undefined,
      ...fields.read(),
    }),
    blame: (path, detail) => fields.blame(path, detail),
  };
  ask("Declare an action", body, "Declare", (action) => fight.act(action));
}

/** @param {Fight} fight @param {string} type @param {Json} values @param {Field} note @returns {Field} */
function actionFields(fight, type, values, note) {
  const schema = only(fight.system.actions[type], (name) => !FOR_PROGRAMS.includes(name));
  const named = Object.entries(schema.properties ?? {}).map(([name, inner]) => [
    name,
    withOptions(fight, schema, name, inner, values),
  ]);
  const parts = properties({ properties: Object.fromEntries(named) }, values, { defs: schema.$defs ?? {} });
  const serverRolls = fight.view.dice.mode === "server";
  if (schema["x-by"] === "combatant" && (fight.isGm || !serverRolls)) {
    parts.modifier = control("Modifier", { type: "integer", default: 0 });
  }
  const rolls = rollsField(fight, "actor" in parts);
  const node = h("div", "stack", grid(Object.values(parts)), note.node, !serverRolls && rolls.node);
  return group({ ...parts, note, rolls }, node);
}

/**
 * Turns a field that names combatants into a choice among them, and suggests the actor's weapons.
 * @param {Fight} fight @param {Schema} action @param {string} name @param {Schema} schema @param {Json} values
 * @returns {Schema}
 */
function withOptions(fight, action, name, schema, { actor }) {
  if (!action["x-combatants"]?.includes(name)) {
    const weapons = fight.state.combatants[actor]?.sheet?.weapons ?? [];
    return /weapon|_with$/.test(name)
      ? { ...schema, examples: weapons.map((/** @type {Json} */ { id }) => id) }
      : schema;
  }
  const ids = Object.keys(fight.state.combatants).filter((id) => name !== "actor" || fight.actsFor(id));
  const options = { enum: ids, labels: ids.map((id) => fight.nameOf(id)) };
  const { description } = schema;
  return schema.type === "array"
    ? { description, items: options }
    : { description, default: schema.default, ...options };
}

/**
 * @param {Fight} fight
 * @param {boolean} hasActor The actor's own dice and, for a GM, anyone else's.
 * @returns {Field}
 */
function rollsField({ system, state, isGm }, hasActor) {
  /** @type {Record<string, Field>} */
  const dice = {};
  const place = h("div", "stack");
  /** @param {string} prefix @param {string} legend */
  const offer = (prefix, legend) => {
    const purposes = Object.entries(system.purposes).filter(([purpose]) => !(prefix + purpose in dice));
    const fields = purposes.map(([purpose, formula]) => [prefix + purpose, diceField(title(purpose), formula)]);
    Object.assign(dice, Object.fromEntries(fields));
    if (fields.length) place.append(framed(legend, group(Object.fromEntries(fields))).node);
  };
  if (hasActor) offer("", "The actor’s");
  const names = Object.values(state.combatants).map(/** @returns {[string, string]} */ ({ id, name }) => [id, name]);
  const whose = select([["", "Add someone’s dice…"], ...names], "", {
    "aria-label": "Add someone’s dice",
    onchange: () => whose.value && offer(`${whose.value}.`, state.combatants[whose.value].name),
  });
  return keyedWhole(
    group(dice, h("details", {}, h("summary", {}, "Typed dice"), h("div", "stack", place, isGm && whose))),
  );
}
