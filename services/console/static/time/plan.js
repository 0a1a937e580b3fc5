// What to simulate: how many runs, and what to set beside the fight as it stands.

import { nameIn } from "../board/readings.js";
import { ADJUSTING_HINT, adjustmentField } from "../forms/adjustment.js";
import { control } from "../forms/controls.js";
import { framed, group, repeated } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { fill, h } from "../lib/dom.js";
import { signed, spoken, words } from "../lib/words.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Action, Combatant, Field, Json, State, System } from "../types.js" */
/** @typedef {{choices: Action[], labels: {text: string}[]}} Offered */

/** @param {Fight} fight @param {number} at @param {(plan: Json) => Promise<unknown>} start */
export async function planDialog(fight, at, start) {
  const [{ state }, offered] = await Promise.all([
    fight.api.view({ at }),
    fight.api.get("/choices", { query: { at } }),
  ]);
  const variations = repeated("variation", () => variation(fight.system, /** @type {State} */ (state), offered), []);
  const body = group({
    runs: control("Runs", { type: "integer", default: 1000 }),
    seed: control("Seed", { type: "integer" }),
    variations: framed("Compare with", variations),
  });
  const intro = "Bots play the fight out from here, many times over. Nothing is written to its log.";
  ask(`What if, from record ${at}`, body, "Simulate", (plan) => start({ at, ...plan }), { intro });
}

/**
 * A change to one combatant, their first action, or both.
 * @param {System} system @param {State} state @param {Offered} offered
 * @returns {Field}
 */
function variation(system, state, { choices, labels }) {
  const all = Object.values(state.combatants);
  const among = { enum: all.map(({ id }) => id), labels: all.map(({ id }) => nameIn(state, id)) };
  const actor = control("Combatant", among, choices.find(({ actor }) => actor)?.actor);
  const node = h("div", "stack tight");
  /** @type {Record<string, Field>} */
  const parts = {};
  const draw = () => {
    const own = Object.keys(choices).filter((index) => choices[Number(index)].actor === actor.read());
    const blank = own.length ? "As the bot chooses" : "It is not their move";
    const named = own.map((index) => labels[Number(index)].text);
    parts.first = control("First action", { enum: own, labels: named, default: null, blank });
    parts.change = adjustmentField(system, state, actor.read());
    fill(node, h("div", "fields", actor.node, parts.first.node), h("p", "hint", ADJUSTING_HINT), parts.change.node);
  };
  actor.node.addEventListener("change", draw);
  draw();
  const read = () => {
    const [combatant, change, first] = [state.combatants[actor.read()], parts.change.read(), parts.first.read()];
    const said = [change && `with ${changesInWords(combatant, change)}`, labels[first]?.text].filter(Boolean);
    return {
      name: `${nameIn(state, combatant.id)}${change ? " " : ": "}${said.join("; ")}`.slice(0, 200),
      actions: [change && { type: "adjust", actor: combatant.id, ...change }, choices[first]].filter(Boolean),
    };
  };
  const blame = () => !read().actions.length && actor.blame([], "Choose something to vary, or remove this row.");
  return { node, read, blame };
}

/** @param {Combatant} combatant @param {Json} change */
function changesInWords({ sheet }, { set, add }) {
  const nameOf = (/** @type {string} */ path) => path.replace(/^(sheet|pools)\./, "");
  return [
    ...Object.entries(add).map(([path, amount]) => `${words(nameOf(path))} ${signed(amount)}`),
    ...Object.entries(set).map(([path, now]) => `${words(nameOf(path))} ${spoken(news(sheet[nameOf(path)], now), {})}`),
  ].join(", ");
}

/** @param {any} was @param {any} now @returns {unknown} Of a weapon or a suit of armor, only what differs. */
function news(was, now) {
  if (!was || !now || typeof was !== "object" || typeof now !== "object") return now;
  const differing = Object.entries(now).flatMap(([name, inner]) => {
    const found = news(Array.isArray(was) ? was.find(({ id }) => id === inner.id) : was[name], inner);
    const isSame = typeof found === "object" && found ? !Object.keys(found).length : found === was[name];
    return isSame ? [] : [[Array.isArray(now) ? inner.id : name, found]];
  });
  return Object.fromEntries(differing);
}
