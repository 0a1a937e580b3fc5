// The GM's fireball, healing or condition: pick the targets, then pick it or type it.

import { diceField } from "../forms/dice.js";
import { grid, group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { picked } from "../forms/presets.js";
import { only } from "../forms/schema.js";
import { fill, h } from "../lib/dom.js";
import { title } from "../lib/words.js";
import { actionFields } from "./action-fields.js";

/** @import { Fight } from "./fight.js" */
/** @import { Field, Json } from "../types.js" */

/** @param {Fight} fight @param {string[]} [targets] */
export function effectDialog(fight, targets) {
  const post = fight.bookmark(() => null);
  ask("An effect", effectField(fight, targets), "Apply", (effect) => post("/actions", effect));
}

/** @param {Fight} fight @param {string[]} [chosen] @returns {Field} Reads as a whole action. */
export function effectField(fight, chosen) {
  const { actions, stock } = fight.system;
  const whom = only(actions.effect, (name) => name === "targets");
  const { targets } = actionFields(fight, whom, { targets: chosen });
  const presets = [
    ...stock.moves.flatMap(({ id, effect, attack }) => (effect && !attack ? { ...effect, name: id } : [])),
    ...stock.conditions.map((condition) => ({ name: condition.name, condition })),
  ];
  const what = picked(presets, (values = {}) => {
    const { name, ...rest } = actionFields(fight, actions.effect, values, ["targets"]);
    return group({ name, ...rest });
  });
  const effect = () => ({ name: what.read()?.condition?.name, ...what.read(), targets: targets.read() ?? [] });
  const dice = effectDice(fight, effect);
  const node = h("div", { class: "stack compact", oninput: dice.show }, targets.node, what.node, dice.node);
  const rest = group({ targets, rolls: dice }, node);
  return {
    node,
    read: () => ({ type: "effect", ...effect(), rolls: dice.read() }),
    blame: (path, detail) => rest.blame(path, detail) || what.blame(path, detail),
  };
}

/** @param {Fight} fight @param {() => Json} effect A box for each die that it calls for, unless Fracas rolls all. */
function effectDice(fight, effect) {
  const node = h("div");
  /** @type {Record<string, Field>} Kept, with what was typed, while a target is unticked. */
  const made = {};
  let shown = group({});
  /** @param {string} key @param {string} label @param {() => string | null} formula */
  const box = (key, label, formula) => {
    made[key] ??= diceField(label, formula);
    made[key].node.querySelector("input")?.setAttribute("placeholder", formula() ?? "");
    return [key, made[key]];
  };
  const show = () => {
    if (fight.view.dice.mode === "server") return;
    const asked = effect();
    const amounts = ["damage", "heal"].filter((purpose) => /\dd|^d/i.test(asked[purpose] ?? ""));
    /** @type {string[]} */
    const savers = asked.save ? asked.targets : [];
    const boxes = Object.fromEntries([
      ...amounts.map((purpose) => box(purpose, `${title(purpose)} dice`, () => effect()[purpose])),
      ...savers.map((id) => box(`${id}.save`, `${fight.nameOf(id)}: save`, () => fight.system.purposes.save)),
    ]);
    const fields = Object.values(boxes);
    shown = group(boxes, node);
    fill(node, fields.length > 0 && h("fieldset", {}, h("legend", {}, "Dice from the table"), grid(fields)));
  };
  /** @type {Field["blame"]} */
  const blame = (path, detail) => shown.blame([path.join(".")], detail);
  return { node, show, read: () => shown.read(), blame };
}
