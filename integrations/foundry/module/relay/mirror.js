// Makes the actors and the tracker match the fight. It compares whole states, so an undo or a fork is no special case.

import { tracksOf } from "../actors.js";
import { warn, words } from "../text.js";
import { boundToken, combatantAt, fighterFor, ours, tokenOf } from "../tokens.js";

/** @import { State } from "../fracas.js" */
/** @import { Json } from "../types.js" */
/** @import { Fight } from "./fight.js" */

/** Version 14's `CONST.ACTIVE_EFFECT_SHOW_ICON.ALWAYS`. Version 13 drops the field. */
const ALWAYS = 2;

/** @param {Fight} fight @param {State} state The GM's. */
export async function mirror(fight, state) {
  const seen = (await (await fight.table()).view()).state;
  for (const combatant of fight.combat.turns) {
    const [fighter, { actor }] = [fighterFor(state, combatant), combatant];
    if (!fighter || !actor) continue;
    try {
      await writeTracks(actor, fighter, fight.system);
      // Anyone can see a token's effects, so they come from what a spectator sees.
      await writeConditions(actor, conditionsOf(seen.combatants[fighter.id], fight.system));
    } catch (error) {
      warn(`${combatant.name} was not updated, and will be tried again with the next record. ${error}`);
    }
  }
  await writeTracker(fight.combat, state);
}

/** @param {Actor.Implementation} actor @param {Json} fighter @param {Json} system */
async function writeTracks(actor, fighter, system) {
  const changes = tracksOf(actor, system)
    .filter(({ track, value }) => typeof fighter[track] === "number" && fighter[track] !== value)
    .map(({ track, path }) => [path, fighter[track]]);
  if (changes.length) await actor.update(Object.fromEntries(changes), ours());
}

/** @param {Json | undefined} fighter @param {Json} system @returns {string[]} */
function conditionsOf(fighter, { display }) {
  if (!fighter) return [];
  /** @type {Json[][]} */
  const [marks, borne] = [display.conditions, fighter.conditions ?? []];
  return [
    ...(fighter.status === "active" ? [] : [words(fighter.status)]),
    ...marks.filter(({ path }) => foundry.utils.getProperty(fighter, path) === true).map(({ label }) => label),
    ...borne.map(({ name }) => name),
  ];
}

/** Effects that anyone else put there are left alone. @param {Actor.Implementation} actor @param {string[]} names */
async function writeConditions(actor, names) {
  const missing = new Set(names);
  const ended = actor.effects.filter((effect) => {
    const name = effect.getFlag("fracas", "condition");
    return name !== undefined && !missing.delete(name);
  });
  const ids = ended.map((effect) => String(effect.id));
  if (ids.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ids);
  if (missing.size) await actor.createEmbeddedDocuments("ActiveEffect", [...missing].map(effectFor));
}

/** A token shows an effect only if it has a status or, from version 14, is told to. @param {string} name */
function effectFor(name) {
  const known = Object.values(CONFIG.statusEffects).find(({ id }) => id === name.toLowerCase());
  const [img, statuses] = [known?.img ?? "icons/svg/aura.svg", [known?.id ?? "fracas"]];
  return { name, img, statuses, showIcon: ALWAYS, flags: { fracas: { condition: name } } };
}

/** @param {Combat.Implementation} combat @param {State} state */
async function writeTracker(combat, state) {
  const tokenAt = (/** @type {string} */ id) => boundToken(state.combatants[id]);
  /** @type {Combatant.Implementation[]} One who left and came back has the later place. */
  const order = [...new Set(state.order.toReversed().map(tokenAt))]
    .toReversed()
    .flatMap((token) => combatantAt(combat, token) ?? []);
  // The table's own initiative rolls stay until the order departs from them.
  const inOrder = combat.turns.filter((each) => order.includes(each)).every((each, place) => each === order[place]);
  const updates = order.flatMap((combatant, place) => {
    const fighter = fighterFor(state, combatant);
    const wanted = {
      initiative: inOrder ? combatant.initiative : order.length - place,
      defeated: fighter?.status !== "active",
      hidden: fighter ? fighter.visibility === "hidden" : combatant.hidden,
    };
    const same = Object.entries(wanted).every(([name, value]) => foundry.utils.getProperty(combatant, name) === value);
    return same ? [] : [{ _id: String(combatant.id), ...wanted }];
  });
  if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates, ours());

  const place = combat.turns.findIndex((each) => state.turn && tokenOf(each) === tokenAt(state.turn));
  const [round, turn] = [state.round, place < 0 ? null : place];
  if (combat.round !== round || combat.turn !== turn) await combat.update({ round, turn }, ours());
}
