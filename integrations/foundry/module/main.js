// The module's entry: which of Foundry's hooks leads where.

import { draw, lockCards } from "./chat/drawing.js";
import { cardIn, isPending, offerRoll } from "./chat/requests.js";
import { relay } from "./relay/relay.js";
import { playing, registerSettings } from "./settings.js";
import { isByHand } from "./tokens.js";
import { drawButtons } from "./tracker/buttons.js";
import { watchEdits } from "./tracker/edits.js";

Hooks.once("init", () => {
  registerSettings(() => {
    relay.reconnect();
    ui.combat.render();
  });
});

Hooks.on("renderChatMessageHTML", draw);
Hooks.on("renderCombatTracker", (tracker, html) => drawButtons(tracker.viewed, html));

Hooks.once("ready", () => {
  watchEdits();
  Hooks.on("preCreateChatMessage", (message) => void offerRoll(message));
  Hooks.on("createChatMessage", onMessage);
  Hooks.on("updateChatMessage", onMessage);
  Hooks.on("deleteChatMessage", (message, options) => {
    onMessage(message);
    if (cardIn(message) && isByHand(options)) relay.wake(); // As when the GM clears the chat log.
  });
  Hooks.on("userConnected", relay.wake); // It may change who the active GM is.
  Hooks.on("deleteCombat", relay.wake);
  Hooks.on("updateCombat", (_, changed, options) => {
    const switched = playing()?.fight !== relay.fight?.id;
    if (switched || (isByHand(options) && ("round" in changed || "turn" in changed))) relay.wake();
  });
  // These are put back. A GM's change to a track is not, and comes as a request.
  Hooks.on("updateActor", (_actor, _changed, _options, userId) => {
    if (!game.users.get(userId)?.isGM) relay.wake();
  });
  Hooks.on("updateCombatant", (_, changed, options) => {
    if (isByHand(options) && ("initiative" in changed || "defeated" in changed)) relay.wake();
  });
  relay.wake();
});

/** @param {ChatMessage.Implementation} message */
function onMessage(message) {
  if (!message.getFlag("fracas", "request")) return;
  lockCards();
  if (isPending(message) && game.messages.has(String(message.id))) relay.wake();
}
