// A script macro for Foundry VTT 12 and later. It forwards public rolls to the `roll` prompts of a Fracas encounter.
// The active GM runs it to switch it on, and again to switch it off.
// It has not been run inside Foundry, only against a stand-in for the parts of Foundry that it uses.

const FRACAS_URL = "http://127.0.0.1:8420";

toggle().catch((error) => notify("warn", error.message));

async function toggle() {
  if (game.fracasHook !== undefined) {
    Hooks.off("createChatMessage", game.fracasHook);
    game.fracasHook = undefined;
    return notify("info", "Rolls are no longer forwarded.");
  }
  if (!game.users.activeGM?.isSelf) return notify("warn", "Only the active GM forwards rolls.");
  const token = await askForToken();
  if (!token) return;
  /** @type {typeof import("/fracas.js")} */
  const { Fracas } = await import(`${FRACAS_URL}/fracas.js`);
  const fracas = new Fracas({ token, url: FRACAS_URL });
  const me = await fracas.get("/me", { retries: 0 });
  if (me.role !== "gm" || !me.encounter) return notify("warn", "That is not the token of a GM's seat.");

  let queue = Promise.resolve(); // One message at a time, so that a damage roll cannot overtake its strike.
  game.fracasHook = Hooks.on("createChatMessage", (message) => {
    // Every browser in the game hears of each message, and only one may pass it on.
    if (!game.users.activeGM?.isSelf) return;
    if (message.blind || message.whisper.length) return; // The fight's log would show it to the whole table.
    queue = queue.then(() => forward(fracas.encounter(me.encounter), message)).catch(complain);
  });
  notify("info", "Rolls are now forwarded.");
}

/** The token is not written into the macro, where a player's browser could read it. */
function askForToken() {
  return foundry.applications.api.DialogV2.prompt({
    window: { title: "Fracas" },
    content: '<label>The token of a GM\'s seat <input name="token" type="password" autofocus></label>',
    ok: { callback: (/** @type {Event} */ _, /** @type {any} */ button) => button.form.elements.token.value },
    rejectClose: false,
  });
}

/** @param {import("/fracas.js").Encounter} fight @param {FoundryMessage} message */
async function forward(fight, message) {
  for (const [index, roll] of message.rolls.entries()) {
    const { state } = await fight.view();
    const prompt = state.prompts.find((open) => open.kind === "roll");
    if (!prompt || !mayRollFor(message, state.combatants[prompt.combatant].name)) return;
    const action = {
      type: "roll",
      actor: prompt.combatant,
      prompt: prompt.id,
      rolls: { [String(prompt.purpose)]: { foundry: roll.toJSON() } },
      on_behalf_of: message.author?.name,
      meta: { foundry_message: message.id },
    };
    // With the message's id as the key, one roll answers one prompt, however often it is sent.
    await fight.act(action, { key: `foundry-${message.id}-${index}` });
  }
}

/** A GM rolls for anyone; a player, for a token or an actor of theirs that has the combatant's name.
 * @param {FoundryMessage} message @param {string} name */
function mayRollFor({ author, speaker }, name) {
  if (!author) return false;
  const token = game.scenes.get(speaker.scene)?.tokens.get(speaker.token);
  const actor = token?.actor ?? game.actors.get(speaker.actor);
  const named = [token, actor].some((each) => each?.name.toLowerCase() === name.toLowerCase());
  return author.isGM || (named && Boolean(actor?.testUserPermission(author, "OWNER")));
}

/** @param {Error & {code?: string}} error */
function complain(error) {
  if (error.code !== "key_reused") notify("warn", error.message);
}

/** Notifications are HTML, and a refusal can quote a name. @param {"info" | "warn"} level @param {string} text */
function notify(level, text) {
  ui.notifications[level](`Fracas: ${text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}`);
}
