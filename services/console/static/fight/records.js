// The records that have been looked at. A log may be long, so only those in view are ever fetched.

/** @import { Encounter } from "/fracas.js" */
/** @import { LogRecord } from "../types.js" */

const PAGE = 50;

export class Records {
  /** @type {Map<number, LogRecord>} */
  #known = new Map();
  /** Counts the times that the past has changed: by a rewind, or by what a player may see. */
  #edition = 0;

  /** @param {Encounter} api */
  constructor(api) {
    this.api = api;
  }

  /** @param {LogRecord} record One that has just been written. */
  add(record) {
    this.#known.set(record.seq, record);
    this.#mark(record.undid_spans, true);
    this.#mark(record.restored_spans, false);
    if (record.undid_spans) this.#edition++;
  }

  forget() {
    this.#known.clear();
    this.#edition++;
  }

  /** @param {number} first @param {number} last @returns {Promise<LogRecord[]>} */
  async between(first, last) {
    const seqs = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    for (let gap = first; gap <= last; gap++) {
      if (!this.#known.has(gap)) await this.#fetch(gap);
    }
    return seqs.flatMap((seq) => this.#known.get(seq) ?? []);
  }

  /** @param {number} first */
  async #fetch(first) {
    const edition = this.#edition;
    const { records } = await this.api.get("/log", { query: { after: first - 1, limit: PAGE, spans: true } });
    if (edition !== this.#edition) await this.#fetch(first);
    else for (const record of records) this.#known.set(record.seq, record);
  }

  /** @param {[number, number][] | undefined} spans @param {boolean} undone */
  #mark(spans, undone) {
    for (const [first, last] of spans ?? []) {
      for (let seq = first; seq <= last; seq++) {
        const record = this.#known.get(seq);
        if (record) this.#known.set(seq, { ...record, undone });
      }
    }
  }
}
