// One encounter as it stands now, kept fresh by its stream. Every page of a fight draws from this.

import { FracasError } from "/fracas.js";
import { coalesced } from "../lib/tasks.js";
import { session, statusOf, systemNamed } from "../shell/api.js";
import { Records } from "./records.js";

/** @import { Encounter, Status } from "/fracas.js" */
/** @import { Action, Json, View } from "../types.js" */

const ENDINGS = ["closed", "deleted", "revoked"];

export class Fight {
  #changes = new EventTarget();
  #open = new AbortController();
  #stream = new AbortController();
  #heard = 0;
  #latest = 0;
  /** Whether the choices and odds are those of the view. */
  isWhole = false;
  /** @type {Action[]} */
  choices = [];
  /** @type {({action: Action, success: number} & Json)[]} */
  odds = [];
  /** @type {Status} */
  connection = "connecting";

  /** @param {string} id */
  static async open(id) {
    const api = session().api.encounter(id);
    const now = await readNow(api);
    return Object.assign(new Fight(api, now.view), now);
  }

  /** @param {Encounter} api @param {View} view */
  constructor(api, view) {
    const { role, combatants } = session().me;
    this.api = api;
    this.id = view.id;
    this.view = view;
    this.system = systemNamed(view.state.system);
    this.records = new Records(api);
    this.isGm = role === "gm";
    this.seesAll = this.isGm || role === "auditor";
    this.own = combatants;
  }

  get state() {
    return this.view.state;
  }

  /** Whether this seat may step in as the GM now. */
  get runs() {
    return this.isGm && this.state.status !== "closed";
  }

  /** @param {string} id */
  actsFor(id) {
    return this.isGm || this.own.includes(id);
  }

  /** @param {string} id */
  nameOf(id) {
    return this.state.combatants[id]?.name ?? id;
  }

  /** @param {() => unknown} draw Called now, and after each change. @param {AbortSignal} signal */
  watch(draw, signal) {
    this.#changes.addEventListener("change", draw, { signal });
    draw();
  }

  /** @param {string} path @param {unknown} body */
  async post(path, body) {
    try {
      const answer = await this.api.post(path, body);
      await this.#reach(answer.seq);
      return answer;
    } catch (error) {
      if (error instanceof FracasError) await this.#reach(error.problem.current_seq ?? 0);
      throw error;
    }
  }

  /** @param {Json} action */
  act(action) {
    return this.post("/actions", action);
  }

  /** @param {string} path @param {Json} [body] Refused if the fight has moved on from what this page shows. */
  postAsSeen(path, body) {
    return this.post(path, { expected_seq: this.view.seq, ...body });
  }

  /** A tab out of sight gives up its stream: over HTTP/1.1, six of them would leave no connection for an action. */
  follow() {
    const listenIfInSight = () => {
      this.#stream.abort();
      this.#stream = new AbortController();
      if (!document.hidden && !ENDINGS.includes(this.connection)) this.#listen(this.#stream.signal);
    };
    document.addEventListener("visibilitychange", listenIfInSight, { signal: this.#open.signal });
    this.#heard = this.view.seq;
    this.#catchUp();
    listenIfInSight();
  }

  close() {
    this.#open.abort();
    this.#stream.abort();
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    const onStatus = (/** @type {Status} */ status) => {
      this.connection = status;
      this.#changed();
    };
    try {
      for await (const record of this.api.follow({ after: this.#heard, onStatus, signal })) {
        this.#heard = record.seq;
        this.records.add(record);
        if (record.seq > this.view.seq) this.#reach(record.seq);
        else this.#changed();
      }
    } catch (error) {
      // The seat or the fight went while nobody was listening.
      if (statusOf(error) === 401) onStatus("revoked");
      else if (statusOf(error) === 404) onStatus("deleted");
      else throw error;
    }
  }

  /** @param {number} seq A record that is known to exist. */
  #reach(seq) {
    this.#latest = Math.max(this.#latest, seq);
    return this.#catchUp();
  }

  /** It never fails, since what was written stays written. It tries again until the page is up to date. */
  #catchUp = coalesced(async () => {
    const isOver = this.#open.signal.aborted || ["revoked", "deleted"].includes(this.connection);
    if (isOver || (this.isWhole && this.view.seq >= this.#latest)) return;
    const now = await readNow(this.api).catch(() => null);
    if (!now?.isWhole) setTimeout(this.#catchUp, now ? 0 : 2000);
    if (!now) return;
    if (!this.seesAll && secrets(now.view) !== secrets(this.view)) this.records.forget();
    Object.assign(this, now);
    this.#changed();
  });

  #changed() {
    this.#changes.dispatchEvent(new Event("change"));
  }
}

/** @param {Encounter} api If a record lands between the answers, only the view is kept. */
async function readNow(api) {
  const plays = ["gm", "player"].includes(session().me.role);
  const [view, offered, reckoned] = await Promise.all([
    /** @type {Promise<View>} */ (api.get("")),
    plays ? api.choices() : null,
    plays ? api.get("/odds", { retries: 1 }).catch(() => null) : null, // Play goes on without odds.
  ]);
  const isWhole = [offered, reckoned].every((answer) => !answer || answer.seq === view.seq);
  return { view, isWhole, choices: (isWhole && offered?.choices) || [], odds: (isWhole && reckoned?.odds) || [] };
}

/** @param {View} view When this changes, so does what a player may read of the past. */
const secrets = ({ state }) =>
  Object.values(state.combatants)
    .map(({ id, visibility }) => `${id} ${visibility}`)
    .join();
