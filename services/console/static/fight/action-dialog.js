// The draft in full: any action of the system, with every field that it takes.

import { labelled } from "../forms/controls.js";
import { grid } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { fill, h } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { plain, title } from "../lib/words.js";
import { actionFields, actionTypes, mayGive, withActor } from "./action-fields.js";
import { Boxes } from "./boxes.js";

/** @import { Fight, Offer } from "./fight.js" */
/** @import { Action, Field, Json } from "../types.js" */

/** @param {Fight} fight @param {Offer} [first] What the form starts with, unless the draft has an action. */
export function actionDialog(fight, first) {
  const { draft, system } = fight;
  const open = new AbortController();
  const boxes = new Boxes(fight, open.signal);
  const drafted = JSON.parse(draft.typed.form ?? "null");
  const isResumed = drafted && (!first || drafted.actor === first.action.actor);
  /** @type {Action} */
  const begun = isResumed ? drafted : first ? valuesOf(fight, first) : { type: "ruling" };
  const types = select(actionTypes(fight), begun.type, {
    onchange: () => draw(usual(fight, types.value, begun.actor)),
  });
  const [intro, place] = [h("p", "intro"), h("div")];
  const dice = (fight.view.dice.mode !== "server" || undefined) && typedDice(fight, boxes);
  const node = h(
    "div",
    "stack",
    labelled("Action", types, () => types.value).node,
    intro,
    place,
    boxes.note().node,
    dice,
  );
  /** @type {Field} */
  let fields;
  const draw = (/** @type {Action} */ values) => {
    const schema = system.actions[values.type];
    const parts = actionFields(fight, schema, values);
    const modifies = draft.typed.modifier || (schema["x-by"] === "combatant" && mayGive(fight, schema, "modifier"));
    fields = boxes.within(node, parts);
    // Weapons and moves are the actor's own.
    parts.actor?.node.addEventListener("change", () => {
      draw(withActor(schema, read()));
      place.querySelector("select")?.focus();
    });
    fill(intro, plain(schema.description));
    fill(place, grid([...Object.values(parts), ...(modifies ? [boxes.modifier()] : [])]));
  };
  draw(begun);

  const read = () => ({ type: types.value, ...fields.read() });
  const keep = () => draft.set("form", JSON.stringify(read()));
  node.addEventListener("change", keep);
  node.addEventListener("input", keep);
  keep(); // From here on, the draft is tied to what the page shows.
  const untouched = !isResumed && draft.typed.form;
  const declare = (/** @type {Json} */ action) => {
    const prompt = fight.choices.find(({ type, actor }) => type === action.type && actor === action.actor)?.prompt;
    return draft.send({ type: action.type, ...action, prompt });
  };
  /** @type {Field} */
  const body = { node, read, blame: (path, detail) => fields.blame(path, detail) };
  ask("Declare an action", body, "Declare", declare, { isDraft: true });
  node.closest("dialog")?.addEventListener("close", () => {
    if (draft.typed.form === untouched) draft.set("form", "");
    open.abort();
  });
}

/** @param {Fight} fight @param {Offer} offer @returns {Action} With what was picked beside its button. */
function valuesOf({ draft }, { action, label }) {
  return {
    ...action,
    ...Object.fromEntries(Object.entries(draft.under("asks")).filter(([name]) => name in label.asks)),
  };
}

/** @param {Fight} fight @param {string} type @param {string} [actor] @returns {Action} */
function usual(fight, type, actor) {
  const offer = fight.offers.find(({ action }) => action.type === type && action.actor === actor);
  return offer ? valuesOf(fight, offer) : { type, actor: actor ?? fight.state.turn };
}

/** @param {Fight} fight @param {Boxes} boxes The actor's own dice and, for a GM, anyone else's. */
function typedDice(fight, boxes) {
  const typed = Object.keys(fight.draft.under("rolls"));
  const place = h("div", "stack");
  /** @type {Map<string, HTMLElement>} */
  const sets = new Map();
  /** @param {string} id Empty for the actor. */
  const offer = (id) => {
    const fields = Object.keys(fight.system.purposes).map((purpose) =>
      boxes.dice(id ? `${id}.${purpose}` : purpose, null, title(purpose)),
    );
    sets.set(id, h("fieldset", {}, h("legend", {}, id ? fight.nameOf(id) : "The actor’s"), grid(fields)));
    fill(place, [...sets.values()]);
  };
  for (const id of new Set(["", ...typed.map((key) => key.split(".").at(-2) ?? "")])) offer(id);
  const names = Object.keys(fight.state.combatants).map(
    /** @returns {[string, string]} */ (id) => [id, fight.nameOf(id)],
  );
  const whose = select([["", "Add someone’s dice…"], ...names], "", {
    "aria-label": "Add someone’s dice",
    onchange: () => offer(whose.value),
  });
  const summary = h("summary", {}, "Typed dice");
  return h("details", { open: typed.length > 0 }, summary, h("div", "stack", place, fight.isGm && whose));
}
