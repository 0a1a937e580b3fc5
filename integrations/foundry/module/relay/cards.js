// Keeps one card in chat for each question that is open, whispered to whoever may answer it.

import { words } from "../text.js";
import { boundToken, combatantAt, gmIds, ours, owners } from "../tokens.js";
import { isRefusal } from "./fight.js";

/** @import { Action, Choices, View } from "../fracas.js" */
/** @import { Card, Json, Option } from "../types.js" */
/** @import { Fight } from "./fight.js" */
/** @typedef {{card: Card, whisper: string[]}} Dealt */

/** @param {Fight} fight @param {View} view */
export async function dealCards(fight, view) {
  const { status, prompts, turn } = view.state;
  const awaited = prompts.length ? prompts.map((prompt) => prompt.combatant) : [turn];
  const dealt = await Promise.all(status === "closed" ? [] : awaited.map((id) => cardFor(fight, view, id)));
  await showOnly(dealt.filter(({ card }) => card.options.length));
}

/** A card that has not changed stays. @param {Dealt[]} dealt */
export async function showOnly(dealt) {
  const missing = new Map(dealt.map((each) => [JSON.stringify(each.card) + each.whisper, each]));
  const stale = game.messages.filter((message) => {
    const card = message.getFlag("fracas", "card");
    return Boolean(card) && !missing.delete(`${card}${message.whisper}`);
  });
  if (stale.length)
    await ChatMessage.deleteDocuments(
      stale.map((message) => message.id),
      ours(),
    );
  for (const { card, whisper } of missing.values()) {
    const flags = { fracas: { card: JSON.stringify(card) } };
    await ChatMessage.create({ speaker: { alias: "Fracas" }, content: "Fracas is waiting for you.", whisper, flags });
  }
}

/** @param {Fight} fight @param {View} view @param {string | null} id @returns {Promise<Dealt>} */
async function cardFor(fight, view, id) {
  const fighter = id ? view.state.combatants[id] : undefined;
  const players = owners(combatantAt(fight.combat, boundToken(fighter))).map((user) => user.id);
  const seat = id && players.length ? await fight.player(id) : fight.gm;
  const prompt = view.state.prompts.find((each) => each.combatant === id);
  const [choices, { odds }] = await Promise.all([seat.choices(), seat.get("/odds").catch(noOdds)]);
  const options =
    prompt?.kind === "roll" ? [rollOption(prompt)] : choiceOptions(fight.system, view, fighter?.id, choices, odds);
  if (fighter && !players.length && prompt?.kind !== "roll") {
    const body = { combatants: [id], expected_seq: view.seq };
    options.push({ label: "Let a bot play", post: { path: "/autoplay", body } });
  }
  const card = {
    fight: fight.id,
    actor: fighter?.id,
    token: boundToken(fighter),
    title: fighter ? `${fighter.name}: ${prompt ? words(prompt.kind) : "your turn"}` : "Over to the GM",
    lines: [choices.waiting, fighter && readings(fight.system, fighter), victory(view)].filter((line) => line),
    open: fighter?.visibility === "open",
    takesModifier: options.some((option) => option.roll),
    asks: Object.fromEntries(options.flatMap((option) => askedValues(fight.system, option))),
    options,
  };
  return { card: /** @type {Card} */ (card), whisper: players.length ? players : gmIds() };
}

/** Some odds are too many to work out. @param {unknown} error */
function noOdds(error) {
  if (!isRefusal(error)) throw error;
  return { odds: [] };
}

/** @param {Json} prompt @returns {Option} */
function rollOption({ id, combatant, purpose, formula }) {
  return {
    label: `Roll ${formula} for ${words(purpose)}`,
    post: { path: "/actions", body: { type: "roll", actor: combatant, prompt: id } },
    roll: { purpose, formula },
  };
}

/**
 * A click makes the action's first roll. Fracas asks for any other when it falls due, so that damage is not seen early.
 * @param {Json} system @param {View} view @param {string | undefined} id @param {Choices} choices @param {Json[]} odds
 * @returns {Option[]}
 */
function choiceOptions(system, view, id, { seq, choices, labels }, odds) {
  const gist = (/** @type {Action} */ action) => JSON.stringify({ ...action, prompt: undefined });
  const chances = new Map(odds.map((each) => [gist(each.action), each]));
  return choices.flatMap((action, index) => {
    if (action.actor !== id) return [];
    const { text, asks, rolls } = labels[index];
    const [[purpose, formula] = []] = id && view.dice.mode !== "server" ? Object.entries(rolls) : [];
    const chance = chances.get(gist(action));
    return {
      label: text,
      odds: chance && tellOdds(chance, system.actions[action.type]),
      // An answer names its prompt, and so stays good while others answer theirs.
      post: { path: "/actions", body: action.prompt ? action : { ...action, expected_seq: seq } },
      asks: Object.keys(asks),
      roll: purpose && formula ? { purpose, formula } : undefined,
    };
  });
}

/** @param {Json} odds @param {Json} schema */
function tellOdds({ success, expected_damage }, schema) {
  const percent = success > 0 && success < 1 ? Math.min(99, Math.max(1, Math.round(success * 100))) : success * 100;
  const parts = [
    !schema["x-no-defense"] && `${percent}%`,
    expected_damage !== null && `${expected_damage.toFixed(1)} damage expected`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Json} system @param {Option} option @returns {[string, string[]][]} */
function askedValues(system, { asks = [], post }) {
  return asks.map((name) => {
    const field = system.actions[post.body.type].properties[name];
    return [name, (field.anyOf ?? [field]).flatMap((/** @type {Json} */ each) => each.enum ?? [])];
  });
}

/** @param {Json} system @param {Json} fighter */
function readings({ display }, fighter) {
  /** @type {Json[]} */
  const all = [...display.bars, ...display.pips];
  const at = (/** @type {string} */ path) => foundry.utils.getProperty(fighter, path);
  return all
    .filter(({ path }) => typeof at(path) === "number")
    .map(({ label, path, full }) => `${label} ${at(path)}${full ? `/${at(full)}` : ""}`)
    .join(" · ");
}

/** @param {View} view It names no side, since the winner's may be a secret. */
const victory = ({ state }) => (state.decided ? "The fight is decided." : null);
