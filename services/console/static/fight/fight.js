// One encounter as it stands now, kept fresh by its stream. Every page of a fight draws from this.

import { FracasError } from "/fracas.js";
import { nameIn } from "../board/readings.js";
import { coalesced } from "../lib/tasks.js";
import { complain } from "../lib/toast.js";
import { session, statusOf, systemNamed } from "../shell/api.js";
import { resume, send } from "../writes/send.js";
import { Draft } from "./draft.js";
import { checkLastShown, noteLoss, rememberShown } from "./loss.js";
import { MovedOn } from "./moved-on.js";
import { Records } from "./records.js";

/** @import { Encounter, Label, Position, Status } from "/fracas.js" */
/** @import { Action, Json, Me, View } from "../types.js" */
/** @import { SendOptions } from "../writes/send.js" */

/** @typedef {{action: Action, label: Label, odds?: Json}} Offer A choice, with what its button shows. */

const ENDINGS = ["closed", "deleted", "revoked"];

export class Fight {
  #changes = new EventTarget();
  #open = new AbortController();
  #stream = new AbortController();
  /** @type {Position} The last record from the stream. The view may be ahead of it. */
  #heard;
  #latest = 0;
  #writes = 0;
  /** Whether the offers are those of the view. */
  isWhole = false;
  /** @type {Offer[]} */
  offers = [];
  /** @type {string | null} The action that a roll prompt is holding up, in words. */
  waiting = null;
  /** @type {Status} */
  connection = "connecting";

  /** @param {string} id */
  static async open(id) {
    const api = session().api.encounter(id);
    const { me } = session();
    // A seat has its own combatants in each fight of a campaign.
    const [now, here] = await Promise.all([readNow(api), me.encounter ? api.get("/me") : me]);
    const fight = Object.assign(new Fight(api, now.view, here), now);
    await checkLastShown(fight);
    return fight;
  }

  /** @param {Encounter} api @param {View} view @param {Me} me */
  constructor(api, view, me) {
    const { role, combatants } = me;
    this.me = me;
    this.api = api;
    this.id = view.id;
    this.view = view;
    this.#heard = view;
    this.system = systemNamed(view.state.system);
    this.records = new Records(api);
    this.isGm = role === "gm";
    this.seesAll = this.isGm || role === "auditor";
    this.own = combatants;
    this.draft = new Draft(this);
  }

  get choices() {
    return this.offers.map(({ action }) => action);
  }

  get isWriting() {
    return this.#writes > 0;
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
    return nameIn(this.state, id);
  }

  /** @param {() => unknown} draw Called now, and after each change. @param {AbortSignal} signal */
  watch(draw, signal) {
    this.#changes.addEventListener("change", draw, { signal });
    draw();
  }

  /**
   * Adds a record, unless the fight has moved on from what this page shows. An answer is tied to its prompt instead.
   * @param {string} path @param {Json | File} [body] @param {SendOptions} [options]
   */
  post(path, body = {}, options = {}) {
    if (this.#open.signal.aborted) return Promise.reject(this.#open.signal.reason);
    const seen = this.view.seq;
    if (body instanceof File)
      return this.#awaitOutcome(send(this.api, path, body, { query: { expected_seq: seen }, ...options }));
    return this.#awaitOutcome(
      send(this.api, path, { ...body, expected_seq: body.expected_seq ?? (body.prompt ? undefined : seen) }, options),
    );
  }

  /** @param {Json} action @param {SendOptions} [options] */
  act(action, options) {
    return this.post("/actions", action, options);
  }

  /**
   * A `post` for a dialog, tied to what the page shows as it opens. Once told of a change, the person may send again.
   * @param {(view: View) => unknown} [gist] What the write depends on. By default, any new record stops it.
   * @returns {(path: string, body: Json) => Promise<any>}
   */
  bookmark(gist = ({ seq }) => seq) {
    let seen = this.view;
    return (path, body) => {
      const isSame = JSON.stringify(gist(seen)) === JSON.stringify(gist(this.view));
      return this.post(path, isSame ? body : { ...body, expected_seq: seen.seq }).catch((error) => {
        if (error instanceof MovedOn) seen = this.view;
        throw error;
      });
    };
  }

  /** @param {Promise<any>} write Brings the page up to its outcome, and says what got in ahead of a late one. */
  async #awaitOutcome(write) {
    this.#writes++;
    this.#changed();
    try {
      const answer = await write;
      await this.#reach(answer.seq);
      return answer;
    } catch (error) {
      if (!(error instanceof FracasError)) throw error;
      if (error.problem.current_seq < this.view.seq) await this.#checkView();
      await this.#reach(error.problem.current_seq ?? 0);
      if (!["stale_seq", "stale_prompt"].includes(error.code)) throw error;
      const [last] = await this.records.between(this.view.seq, this.view.seq).catch(() => []);
      throw new MovedOn(last?.text);
    } finally {
      this.#writes--;
      this.#changed();
    }
  }

  /** A tab out of sight gives up its stream: over HTTP/1.1, six of them would leave no connection for an action. */
  follow() {
    const listenIfInSight = () => {
      this.#stream.abort();
      this.#stream = new AbortController();
      if (!document.hidden && !ENDINGS.includes(this.connection)) this.#listen(this.#stream.signal);
    };
    document.addEventListener("visibilitychange", listenIfInSight, { signal: this.#open.signal });
    this.#catchUp();
    listenIfInSight();
    const unsettled = resume(this.api);
    if (unsettled) this.#awaitOutcome(unsettled).catch(complain);
  }

  close() {
    this.#open.abort();
    this.#stream.abort();
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    const onStatus = (/** @type {Status} */ status) => {
      this.connection = status;
      if (status === "live" && this.me.role === "player") this.#checkSeat();
      if (status === "live" && this.view.seq > this.#heard.seq) this.#checkView();
      this.#changed();
    };
    const { seq: after, hash } = this.#heard;
    try {
      for await (const record of this.api.follow({ after, hash, spans: true, onStatus, signal })) {
        if (record.seq === this.view.seq && record.hash !== this.view.hash) return this.#startOver();
        this.#heard = record;
        this.records.add(record);
        if (record.seq > this.view.seq) this.#reach(record.seq);
        else this.#changed();
      }
    } catch (error) {
      if (error instanceof FracasError && error.code === "diverged") return this.#startOver();
      // The seat or the fight went while nobody was listening.
      if (statusOf(error) === 401) onStatus("revoked");
      else if (statusOf(error) === 404) onStatus("deleted");
      else throw error;
    }
  }

  /** The stream vouches only for what it has sent, and the answer to a write can be ahead of that. */
  async #checkView() {
    if (!(await this.api.holds(this.view).catch(() => true))) this.#startOver();
  }

  /** The log has lost what this page shows. A reload drops every cache and retry, and keeps what was typed. */
  #startOver() {
    if (this.#open.signal.aborted) return;
    this.close();
    noteLoss(this);
    location.reload();
  }

  /** The stream breaks off when the GM gives this seat other combatants. All that it may see can then have changed. */
  async #checkSeat() {
    const now = await this.api.get("/me").catch(() => this.me);
    if (!this.#open.signal.aborted && String(now.combatants) !== String(this.own)) location.reload();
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
    if (now && now.view.seq <= this.view.seq && now.view.hash !== this.view.hash) await this.#checkView();
    if (!now || this.#open.signal.aborted) return;
    if (!this.seesAll && secrets(now.view) !== secrets(this.view)) this.records.forget();
    Object.assign(this, now);
    rememberShown(this);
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
  if (!isWhole || !offered) return { view, isWhole, offers: [], waiting: null };
  /** @type {Map<string, Json>} */
  const odds = new Map(reckoned?.odds.map((/** @type {Json} */ each) => [identity(each.action), each]));
  const offers = offered.choices.map((action, at) => ({
    action,
    label: offered.labels[at],
    odds: odds.get(identity(action)),
  }));
  return { view, isWhole, offers, waiting: offered.waiting };
}

/** @param {Action} action */
const identity = ({ prompt: _, ...action }) => JSON.stringify(Object.entries(action).sort());

/** @param {View} view When this changes, so does what a player may read of the past. */
const secrets = ({ state }) =>
  Object.values(state.combatants)
    .map(({ id, visibility }) => `${id} ${visibility}`)
    .join();
