// The one loop that speaks to Fracas. It runs in the active GM's browser, and all that it must remember is in the world.

import { FracasError } from "../fracas.js";
import { playing } from "../settings.js";
import { asText, warn } from "../text.js";
import { dealCards, showOnly } from "./cards.js";
import { Fight } from "./fight.js";
import { forwardRequests, rollForGM } from "./forwarding.js";
import { goBackIfLost } from "./loss.js";
import { mirror } from "./mirror.js";
import { narrate } from "./narration.js";

/** @import { View } from "../fracas.js" */

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 4000];

class Relay {
  /** @type {Fight | undefined} */
  fight;
  /** @type {View | undefined} The GM's, as last written back. */
  view;
  /** @type {AbortController | undefined} */
  #stream;
  #woken = false;
  #running = false;
  #stale = false;
  #failures = 0;
  #endPause = () => {};

  /** Something may have changed, in Fracas or in Foundry. Passes never overlap, and one more always follows. */
  wake = async () => {
    this.#woken = true;
    if (this.#running) return;
    this.#running = true;
    while (this.#woken) {
      this.#woken = false;
      await this.#pass().catch((error) => this.#failed(error));
    }
    this.#running = false;
  };

  reconnect = () => {
    this.#stale = true;
    this.#endPause();
    this.wake();
  };

  async #pass() {
    const now = game.user.isActiveGM ? playing() : undefined;
    if (this.#stale || now?.fight !== this.fight?.id) this.#drop();
    if (!game.user.isActiveGM) return;
    if (now) await this.#catchUp(this.fight ?? (await Fight.open(now.combat, now.fight)));
    else await showOnly([]);
    await announce(undefined);
    this.#failures = 0;
  }

  /** @param {Fight} fight */
  async #catchUp(fight) {
    this.fight = fight;
    await forwardRequests(fight);
    const view = await fight.gm.view();
    if (!this.#stream && view.state.status !== "closed") this.#follow(fight, view);
    if (playing()?.fight === fight.id) await goBackIfLost(fight, view);
    if (await rollForGM(fight, view)) return void this.wake();
    if (playing()?.fight !== fight.id) return;
    if (!(await narrate(fight, view.seq))) return void this.wake();
    await dealCards(fight, view);
    // A closed fight is written back once, so that it does not wound again those who have healed since.
    if (fight.combat.getFlag("fracas", "closed") !== fight.id) await mirror(fight, view.state);
    if (view.state.status === "closed") await fight.combat.setFlag("fracas", "closed", fight.id);
    const changed = this.view?.hash !== view.hash;
    this.view = view;
    if (changed) ui.combat.render();
  }

  /** The stream only wakes the loop, which then reads what it lacks. @param {Fight} fight @param {View} view */
  async #follow(fight, { seq: after, hash }) {
    this.#stream = new AbortController();
    const { signal } = this.#stream;
    try {
      for await (const _ of fight.gm.follow({ after, hash, spans: true, signal, onStatus: this.wake })) this.wake();
    } catch (error) {
      const isLoss = error instanceof FracasError && error.code === "diverged";
      setTimeout(this.reconnect, isLoss ? 0 : LONGEST_PAUSE_MS); // The next pass meets the same fault, and tells the table.
    }
  }

  #drop() {
    this.#stream?.abort();
    [this.fight, this.view, this.#stream, this.#stale] = [undefined, undefined, undefined, false];
  }

  /** @param {unknown} error */
  async #failed(error) {
    if (error instanceof FracasError && error.status === 401) this.#stale = true; // It may be only a seat.
    const asked = error instanceof FracasError ? (error.problem.retry_after ?? 0) * 1000 : 0;
    // Foundry may be what failed, and then only the GM can be told.
    await announce(error instanceof Error ? error.message : String(error)).catch(() => this.#failures || warn(error));
    const pause = Math.max(asked, Math.min(FIRST_PAUSE_MS * 2 ** this.#failures++, LONGEST_PAUSE_MS));
    await new Promise((resolve) => {
      this.#endPause = () => resolve(undefined);
      setTimeout(resolve, pause);
    });
    this.#woken = true;
  }
}

/** Keeps one message in chat for as long as the trouble lasts. @param {string | undefined} trouble */
async function announce(trouble) {
  const shown = game.messages.find((message) => Boolean(message.getFlag("fracas", "trouble")));
  if (shown?.getFlag("fracas", "trouble") === trouble) return;
  await shown?.delete();
  if (!trouble) return;
  const content = asText(`The fight is held up. ${trouble} Your choices are kept, and will be sent in order.`);
  await ChatMessage.create({ speaker: { alias: "Fracas" }, content, flags: { fracas: { trouble } } });
}

export const relay = new Relay();
