// A request is a chat message. Foundry stores it and vouches for its author, so it outlasts an outage or a GM's reload.

import { diceOf } from "../dice.js";
import { playing } from "../settings.js";
import { asText, warn, words } from "../text.js";
import { combatantAt, gmIds } from "../tokens.js";

/** @import { Card, Json, Option, Request } from "../types.js" */

/** @param {ChatMessage.Implementation} message @returns {Card | undefined} Only a GM's counts: a player could forge one. */
export function cardIn(message) {
  const card = message.author?.isGM && message.getFlag("fracas", "card");
  return card ? JSON.parse(card) : undefined;
}

/** @param {ChatMessage.Implementation} message */
export const isPending = (message) =>
  Boolean(message.getFlag("fracas", "request")) && !message.getFlag("fracas", "settled");

/** @param {ChatMessage.Implementation} message */
export const isPrivate = (message) => message.blind || message.whisper.length > 0;

/** Whether this user has an answer to that card on its way. @param {string} id */
export function isAnswered(id) {
  return game.messages.some(
    (message) => message.isAuthor && isPending(message) && `${message.getFlag("fracas", "request")}`.includes(id),
  );
}

/** @param {Request} request @param {string} summary @param {ChatMessage.CreateData} [shown] In place of a whisper. */
export async function ask(request, summary, shown = { whisper: gmIds(), content: asText(`For Fracas: ${summary}`) }) {
  const made = await ChatMessage.create({ ...shown, flags: flagsFor(request) });
  if (!made) throw new Error("Foundry did not take the chat message, so nothing was sent.");
  if (!game.users.activeGM) warn("No GM is here. This is kept, and will be sent when one is.");
}

/** @param {string} id The card's message. @param {Card} card @param {Option} option @param {Json} typed */
export async function answer(id, card, { post, roll, label }, typed) {
  const request = { fight: card.fight, card: id, posts: [{ ...post, body: { ...post.body, ...typed } }] };
  if (!roll) return ask(request, label);
  const [{ purpose }, dice] = [roll, await diceOf(roll.formula).evaluate()];
  // Everyone is shown that a whispered roll was made, so the dice of someone concealed travel as data.
  if (!card.open) return ask({ ...request, purpose, dice: dice.toJSON() }, label);
  const combat = playing()?.combat;
  const token = combat && combatantAt(combat, card.token)?.token;
  return ask({ ...request, purpose }, label, {
    speaker: token ? ChatMessage.getSpeaker({ token }) : {},
    flavor: asText(words(purpose)),
    rolls: [dice],
    sound: CONFIG.sounds.dice,
  });
}

/** Makes a request of a roll from a sheet or from `/roll`, if its token is being asked for one.
 * @param {ChatMessage.Implementation} message It is about to be created, by this user. */
export function offerRoll(message) {
  const combat = playing()?.combat;
  if (!combat || message.rolls.length === 0 || message.getFlag("fracas", "request")) return;
  const { scene, token, actor } = message.speaker;
  const asked = game.messages.contents.flatMap((each) => {
    const card = cardIn(each);
    const [option] = card?.options ?? [];
    const combatant = card && combatantAt(combat, card.token);
    if (!card || option?.post.body.type !== "roll" || !combatant?.actor?.isOwner || isAnswered(each.id)) return [];
    const speaks = token ? card.token === `${scene}.${token}` : actor && combatant.actorId === actor;
    return speaks ? [{ fight: card.fight, card: each.id, posts: [option.post], purpose: option.roll?.purpose }] : [];
  });
  if (asked.length !== 1) return;
  if (isPrivate(message)) return warn("That roll is private, so it was not sent. Use the card's button.");
  message.updateSource({ flags: flagsFor(asked[0]) });
}

/** An edit of a token holds whatever the log has lost. Anything else was meant for what chat showed.
 * @param {Request} request */
function flagsFor(request) {
  const combat = playing()?.combat;
  const [seq, hash] = [combat?.getFlag("fracas", "told"), combat?.getFlag("fracas", "hash")];
  const seen = hash && !request.posts.every((post) => post.token) ? { seq, hash } : undefined;
  return { fracas: { request: JSON.stringify({ ...request, seen }) } };
}
