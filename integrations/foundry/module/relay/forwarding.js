// Posts the table's requests to Fracas, in order, each once.

import { cardIn, isPending, isPrivate } from "../chat/requests.js";
import { diceOf } from "../dice.js";
import { asText } from "../text.js";
import { boundToken, combatantAt, fighterAt, ours, owners } from "../tokens.js";
import { isRefusal } from "./fight.js";

/** @import { FracasError, View } from "../fracas.js" */
/** @import { Json, Post, Request } from "../types.js" */
/** @import { Fight } from "./fight.js" */

const PATHS = ["/actions", "/autoplay", "/undo", "/redo"];

/** @param {Fight} fight Throws if Fracas gives no answer, and the request then stays where it is. */
export async function forwardRequests(fight) {
  for (const message of game.messages.filter(isPending)) {
    const request = requestIn(message);
    if (request && request.fight !== fight.id) continue;
    const refusal = request ? await forward(fight, message, request) : "That request cannot be read.";
    if (refusal && message.author) {
      await ChatMessage.create({
        speaker: { alias: "Fracas" },
        whisper: [message.author.id ?? ""],
        content: asText(`Refused: ${refusal}`),
      });
    }
    // First, or the card would be free to click again until the next one came.
    const card = game.messages.get(String(request?.card));
    if (!refusal && card && cardIn(card)) await card.delete(ours());
    await (message.rolls.length ? message.setFlag("fracas", "settled", true) : message.delete());
  }
}

/** A player can write anything in a flag. @param {ChatMessage.Implementation} message @returns {Request | undefined} */
function requestIn(message) {
  try {
    const request = JSON.parse(String(message.getFlag("fracas", "request")));
    return request.posts.every(
      (/** @type {Post} */ post) => PATHS.includes(post.path) && post.body.constructor === Object,
    )
      ? request
      : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Fight} fight @param {ChatMessage.Implementation} message @param {Request} request
 * @returns {Promise<string | undefined>} Why not. */
async function forward(fight, message, { posts, purpose, dice, seen }) {
  const { author } = message;
  if (message.rolls.length && isPrivate(message)) return "A private roll is not sent.";
  if (seen && !(await fight.gm.holds(seen).catch(unlessRefused)))
    return "That was for a record that Fracas has lost. Choose again.";
  const rolls = purpose && { rolls: { [purpose]: { foundry: dice ?? message.rolls[0]?.toJSON() } } };
  for (const [index, { path, body, token }] of posts.entries()) {
    if (token) body.actor = fighterAt((await fight.gm.view()).state, token)?.id;
    if (token && !body.actor) return; // They have not joined.
    const seat = author?.isGM ? fight.gm : await seatFor(fight, author, body.actor);
    if (!seat) return "You do not own that token.";
    const signed = path === "/actions" ? { ...body, ...rolls, on_behalf_of: author?.name } : body;
    try {
      await seat.post(path, signed, { key: `foundry-${message.id}-${index}` });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const { code, message: detail } = /** @type {FracasError} */ (error);
      // The key has been used if the answer was lost, and the author has been renamed since.
      if (code === "key_reused" || (token && code === "no_effect")) continue;
      return code === "stale_seq" ? "The fight has moved on. Choose again." : detail;
    }
  }
}

/** A position that cannot even be asked about is not in the log. @param {unknown} error */
function unlessRefused(error) {
  if (!isRefusal(error)) throw error;
  return false;
}

/** @param {Fight} fight @param {User.Implementation | null} user @param {string} id */
async function seatFor(fight, user, id) {
  const { state } = await fight.gm.view();
  const fighter = Object.values(state.combatants).find((each) => each.id === id);
  const owns = owners(combatantAt(fight.combat, boundToken(fighter))).some((owner) => owner.id === user?.id);
  return owns ? fight.player(id) : undefined;
}

/**
 * Makes one roll that is due from a combatant whom no player owns. It holds back while the GM is going through the past.
 * @param {Fight} fight @param {View} view @returns {Promise<boolean>} Whether the fight has moved on.
 */
export async function rollForGM(fight, { state, seq, can_redo, to_carry }) {
  if (can_redo || to_carry || !game.settings.get("fracas", "rollForGM")) return false;
  const isGMs = (/** @type {string} */ id) =>
    !owners(combatantAt(fight.combat, boundToken(state.combatants[id]))).length;
  const prompt = state.prompts.find((each) => each.kind === "roll" && isGMs(each.combatant));
  if (!prompt?.formula) return false;
  const roll = await diceOf(prompt.formula).evaluate({ allowInteractive: false });
  const rolls = { [String(prompt.purpose)]: { foundry: roll.toJSON() } };
  try {
    await fight.gm.act({ type: "roll", actor: prompt.combatant, prompt: prompt.id, rolls, expected_seq: seq });
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return /** @type {Json} */ (error).code === "stale_seq"; // After any other refusal, the GM gets the card.
  }
}
