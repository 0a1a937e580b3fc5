// One encounter as it stands now, kept fresh by its stream. Every page of a fight draws from this.

import { coalesced } from "../lib/tasks.js";
import { session, statusOf, systemNamed } from "../shell/api.js";
import { Records } from "./records.js";

/** @import { Encounter, Status } from "/fracas.js" */
/** @import { Action, Json, View } from "../types.js" */

export class Fight {
  #changes = new EventTarget();
  #open = new AbortController();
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
      await this.#catchUp();
      return answer;
    } catch (error) {
      if (statusOf(error) === 409) await this.#catchUp();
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

  async follow() {
    const onStatus = (/** @type {Status} */ status) => {
      this.connection = status;
      this.#changed();
      if (status === "live" && this.#stale) this.#catchUp();
    };
    for await (const record of this.api.follow({ after: this.view.seq, onStatus, signal: this.#open.signal })) {
      this.records.add(record);
      if (record.seq > this.view.seq) this.#catchUp();
      else this.#changed();
    }
  }

  close() {
    this.#open.abort();
  }

  #stale = false;

  /** It never fails: what was written stays written, and the stream says when to try again. */
  #catchUp = coalesced(async () => {
    const now = await readNow(this.api).catch(() => null);
    this.#stale = !now;
    if (!now) return;
    if (!this.seesAll && secrets(now.view) !== secrets(this.view)) this.records.forget();
    Object.assign(this, now);
    this.#changed();
  });

  #changed() {
    this.#changes.dispatchEvent(new Event("change"));
  }
}

/** @param {Encounter} api Choices and odds that belong to another record are dropped: its own refresh is coming. */
async function readNow(api) {
  const plays = ["gm", "player"].includes(session().me.role);
  const [view, offered, reckoned] = await Promise.all([
    /** @type {Promise<View>} */ (api.get("")),
    plays ? api.choices() : null,
    plays ? api.get("/odds", { retries: 0 }).catch(() => null) : null, // Play goes on without odds.
  ]);
  return {
    view,
    choices: offered?.seq === view.seq ? offered.choices : [],
    odds: reckoned?.seq === view.seq ? reckoned.odds : [],
  };
}

/** @param {View} view When this changes, so does what a player may read of the past. */
const secrets = ({ state }) =>
  Object.values(state.combatants)
    .map(({ id, visibility }) => `${id} ${visibility}`)
    .join();
