// What to simulate: how many runs, and what to set beside the fight as it stands.

import { particulars, targetsOf } from "../fight/labels.js";
import { control } from "../forms/controls.js";
import { framed, group, repeated } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { title, words } from "../lib/words.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Action, Field, Json } from "../types.js" */

/** @param {Fight} fight @param {number} at @param {(plan: Json) => Promise<unknown>} start */
export function planDialog(fight, at, start) {
  const choices = at === fight.view.seq ? fight.choices.filter(({ actor }) => actor) : [];
  const body = group({
    runs: control("Runs", { type: "integer", default: 1000 }),
    seed: control("Seed", { type: "integer" }),
    variations: framed(
      "Compare with",
      repeated("variation", () => variation(fight, choices), []),
    ),
  });
  const intro = "Bots play the fight out from here, many times over. Nothing is written to its log.";
  ask(`What if, from record ${at}`, body, "Simulate", (plan) => start({ at, ...plan }), { intro });
}

/** @param {Fight} fight @param {Action[]} choices One changed value, a first action, or both. @returns {Field} */
function variation(fight, choices) {
  const all = Object.values(fight.state.combatants);
  const labels = choices.map((choice) =>
    [title(choice.type), targetsOf(fight, choice), particulars(fight, choice)].filter(Boolean).join(", "),
  );
  const values = [
    ...new Set([...Object.keys(fight.system.adjustable), ...all.flatMap(({ sheet }) => changeable(sheet))]),
  ];
  const parts = group({
    actor: control("Combatant", { enum: all.map(({ id }) => id), labels: all.map(({ name }) => name) }),
    name: control("Change", { enum: values, default: null }),
    value: control("To", { orInteger: true }),
    ...(choices.length && { first: control("First action", { enum: Object.keys(choices), labels, default: null }) }),
  });
  const read = () => {
    const { actor, name, value, first } = parts.read();
    const flag = new Map([
      ["yes", true],
      ["no", false],
    ]).get(String(value).toLowerCase());
    const change = name && { type: "adjust", actor, set: { [name]: flag ?? value ?? null } };
    const said = [name && `${fight.nameOf(actor)} with ${words(name)} ${value ?? "none"}`, labels[first]];
    return {
      name: said.filter(Boolean).join("; ").slice(0, 200) || undefined,
      actions: [change, choices[first]].filter(Boolean),
    };
  };
  return {
    node: parts.node,
    read,
    blame: () => parts.blame(["name"], "Choose something to vary, or remove this row."),
  };
}

/** @param {Json} sheet @returns {string[]} The paths of its numbers and flags. */
function changeable(sheet) {
  return Object.entries(sheet).flatMap(([name, value]) => {
    if (["count", "orders", "meta"].includes(name) || Array.isArray(value) || typeof value === "string") return [];
    return value && typeof value === "object" ? changeable(value).map((inner) => `${name}.${inner}`) : name;
  });
}
