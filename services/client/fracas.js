// The Fracas client, for browsers and Node 20. It makes idempotency keys, retries safely, and resumes the stream.

/**
 * @typedef {Record<string, any>} Json
 * @typedef {{id: string, combatant: string, kind: string, options: string[], purpose?: string, formula?: string} & Json} Prompt
 * @typedef {{status: string, turn: string | null, prompts: Prompt[], combatants: Record<string, Json>} & Json} State
 * @typedef {{id: string, name: string, seq: number, hash: string, state: State} & Json} View
 * @typedef {View & {events: Json[], rolls: Json[], text: string}} Outcome
 * @typedef {{type: string} & Json} Action
 * @typedef {{note?: string, expected_seq?: number, preview?: boolean}} Correcting
 * @typedef {Correcting & ({rolls: Json} | {actions: Action[]} | {before: Action[]})} Correction
 * @typedef {{from: number, detail: string}} NotCarried
 * @typedef {View & {amendment: {seq: number, carried: {from: number, to: number}[], dropped: NotCarried[], stopped: NotCarried | null, unrolled: boolean, changes: Json, lines: string[], text: string}}} Amended
 * @typedef {{text: string, action: string, target: string, detail: string, rolls: Record<string, string>, asks: Record<string, string>}} Label
 * @typedef {{seq: number, choices: Action[], labels: Label[], waiting: string | null}} Choices
 * @typedef {{seq: number, hash: string, text?: string, undone?: boolean, awaited?: string[], view?: View, undid?: number[], restored?: number[], undid_spans?: [number, number][], restored_spans?: [number, number][]} & Json} LogRecord
 * @typedef {{seq: number, hash: string}} Position Every record and every view is one.
 * @typedef {"closed" | "deleted" | "revoked"} Ending
 * @typedef {"connecting" | "live" | "reconnecting" | Ending} Status
 *
 * @typedef {object} Options
 * @property {Record<string, string | number | boolean | null | undefined>} [query] Null and undefined are left out.
 * @property {string} [key] A POST's idempotency key. The default is a new one.
 * @property {AbortSignal} [signal]
 * @property {number} [retries] How often to try again when Fracas is unreachable or busy.
 * @property {(error: FracasError) => void} [onRetry] Told of each failure that will be tried again.
 * @property {number} [timeout] Milliseconds that one try may take.
 *
 * @typedef {object} FollowOptions
 * @property {number} [after] The last seq that the caller already has. The default, 0, starts at record 1.
 * @property {string} [hash] The hash of that record, as the caller has it. By default, it is read from the log.
 * @property {boolean} [spans] Whether a rewind has `undid_spans` and `restored_spans` in place of its lists of seqs.
 * @property {boolean} [view] Gives each record `awaited` and `view`, as just after it.
 * @property {(status: Status) => void} [onStatus] Told of each change.
 * @property {AbortSignal} [signal] Ends the loop, without an error.
 * @property {number} [silence] Milliseconds without a heartbeat after which the connection counts as lost.
 */

const RETRIED = [0, 429, 502, 503, 504];
const ENDINGS = ["closed", "deleted", "revoked"];

/** A refusal, or, with `status` 0 and `code` "unreachable", no answer at all. */
export class FracasError extends Error {
  /** @param {{status: number, code: string, detail: string} & Json} problem @param {unknown} [cause] */
  constructor(problem, cause) {
    super(problem.detail, { cause });
    this.name = "FracasError";
    this.status = problem.status;
    this.code = problem.code;
    /** The whole problem document, with `errors`, `current_seq` or `retry_after` where they apply. */
    this.problem = problem;
    /** @type {string | undefined} The key of the POST that failed. Post with it again, and nothing happens twice. */
    this.key = undefined;
  }
}

/** Paths are under `/v1`. */
export class Fracas {
  #url;
  #token;
  #defaults;
  #skew = 0;

  /** @param {{token: string, url?: string, retries?: number, timeout?: number}} settings `url` defaults to the service that this module came from. */
  constructor({ token, url = new URL(".", import.meta.url).href, retries = 8, timeout = 30_000 }) {
    if (!/^https?:\/\/./i.test(url)) throw new TypeError("Give Fracas a `url`, such as http://127.0.0.1:8420.");
    if (!/^\s*[!-~]+\s*$/.test(token ?? "")) throw new TypeError("Give Fracas a `token`: ASCII, without spaces.");
    this.#url = url.replace(/\/+$/, "");
    this.#token = token.trim();
    this.#defaults = { retries, timeout };
  }

  /** @param {string} id */
  encounter(id) {
    return new Encounter(this, id);
  }

  /** As `Date.now()`, but by the service's clock, as its answers have shown it. Count down to a deadline with this. */
  now() {
    return Date.now() + this.#skew;
  }

  /** @param {string} path @param {Options} [options] @returns {Promise<any>} */
  get(path, options = {}) {
    return this.#call("GET", path, options, json);
  }

  /**
   * @param {string} path
   * @param {unknown} [body] A Blob, a File, bytes or a string go as they are, and anything else as JSON.
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async post(path, body = {}, options = {}) {
    const key = options.key ?? newKey();
    try {
      return await this.#call("POST", path, { ...options, key }, json, asBlob(body));
    } catch (error) {
      if (error instanceof FracasError) error.key = key;
      throw error;
    }
  }

  /** Saves it whole. @param {string} path @param {Json} body @param {Options} [options] */
  put(path, body, options = {}) {
    return this.#call("PUT", path, options, json, asBlob(body));
  }

  /** Changes the fields that are given. @param {string} path @param {Json} body @param {Options} [options] */
  patch(path, body, options = {}) {
    return this.#call("PATCH", path, options, json, asBlob(body));
  }

  /** @param {string} path @param {Options} [options] @returns {Promise<void>} */
  delete(path, options = {}) {
    return this.#call("DELETE", path, options, json);
  }

  /** An export or a template, under the name that the service gives it.
   * @param {string} path @param {Options} [options] @returns {Promise<File>} */
  download(path, options = {}) {
    return this.#call("GET", path, options, file);
  }

  /**
   * Each record of an encounter, once and in order, over as many connections as it takes.
   * It throws `diverged` if the log has lost a record that the caller holds.
   * @param {string} id
   * @param {FollowOptions} [options]
   * @returns {AsyncGenerator<LogRecord, void>}
   */
  async *follow(id, { after = 0, hash, spans, view, onStatus, signal, silence = 20_000 } = {}) {
    let status = /** @type {Status} */ ("connecting");
    let [failures, wasLive] = [0, false];
    const report = (/** @type {Status} */ next) => {
      if (next !== status) onStatus?.(next);
      status = next;
    };
    onStatus?.(status);
    while (!signal?.aborted) {
      const watch = new Watch(silence, signal);
      let failure;
      try {
        const encounter = this.encounter(id);
        // Without a hash, a loss before the next record would go unseen.
        if (after > 0) hash ??= await hashAt(encounter, after, { signal, retries: 0, timeout: silence });
        const query = { after, hash: after > 0 ? hash : undefined, spans, view };
        const request = this.#request("GET", `${encounter.path}/stream`, { query });
        const response = await watch.over(send(request, watch.signal));
        if (response.status === 204 || !response.body) return report("closed");
        wasLive = true;
        report("live");
        for await (const { event, data } of frames(response.body, watch)) {
          if (signal?.aborted) return;
          if (event === "end" && ENDINGS.includes(data.reason)) return report(data.reason);
          if (event === "end" && data.reason === "diverged") throw diverged(after);
          if (event !== "end") failures = 0;
          if (event !== "message") continue;
          [after, hash] = [data.seq, data.hash];
          yield data;
        }
      } catch (error) {
        if (signal?.aborted) return;
        if (!(error instanceof FracasError)) throw error;
        if (wasLive && error.status === 401) return report("revoked");
        if (wasLive && error.status === 404) return report("deleted");
        if (!RETRIED.includes(error.status)) throw error;
        failure = error;
      } finally {
        watch.end();
      }
      report("reconnecting");
      await pause(backoff(failures++, failure), signal);
    }
  }

  /**
   * @param {string} method @param {string} path @param {Options} options
   * @param {(response: Response) => Promise<any>} read @param {Blob} [body]
   */
  async #call(method, path, options, read, body) {
    const { signal, retries = this.#defaults.retries, timeout = this.#defaults.timeout } = options;
    let perhapsDone = false;
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted();
      const request = this.#request(method, path, options, body);
      const watch = new Watch(timeout, signal);
      try {
        const response = await watch.over(send(request, watch.signal));
        this.#setClock(response);
        return await watch.over(read(response));
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof FracasError)) throw error;
        // A DELETE whose answer was lost has removed the thing, and with an encounter, the caller's own seat.
        if (method === "DELETE" && perhapsDone && [401, 404].includes(error.status)) return;
        if (failures >= retries || !RETRIED.includes(error.status)) throw error;
        perhapsDone ||= error.status !== 429;
        options.onRetry?.(error);
        await pause(backoff(failures, error), signal);
      } finally {
        watch.end();
      }
    }
  }

  /** @param {Response} response Its `Date` is in whole seconds, so a small difference is only noise. */
  #setClock({ headers }) {
    const skew = Date.parse(headers.get("Date") ?? "") - Date.now();
    if (Math.abs(skew - this.#skew) > 2000) this.#skew = skew;
  }

  /** @param {string} method @param {string} path @param {Options} options @param {Blob} [body] */
  #request(method, path, { query = {}, key }, body) {
    const url = new URL(`${this.#url}/v1${path}`);
    for (const [name, value] of Object.entries(query)) {
      if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = new Headers({ Authorization: `Bearer ${this.#token}` });
    if (key !== undefined) headers.set("Idempotency-Key", key);
    return new Request(url, { method, headers, body: body ?? null });
  }
}

/** Paths are under the encounter's own. */
export class Encounter {
  /** @param {Fracas} fracas @param {string} id */
  constructor(fracas, id) {
    this.fracas = fracas;
    this.id = id;
    this.path = `/encounters/${encodeURIComponent(id)}`;
  }

  /** @type {Fracas["get"]} */
  get = (path, options) => this.fracas.get(this.path + path, options);
  /** @type {Fracas["post"]} */
  post = (path, body, options) => this.fracas.post(this.path + path, body, options);
  /** @type {Fracas["patch"]} */
  patch = (path, body, options) => this.fracas.patch(this.path + path, body, options);
  /** @type {Fracas["delete"]} */
  delete = (path, options) => this.fracas.delete(this.path + path, options);
  /** @type {Fracas["download"]} */
  download = (path, options) => this.fracas.download(this.path + path, options);

  /** @type {(options?: Options & {at?: number}) => Promise<View>} */
  view = ({ at, ...options } = {}) => this.get("", { ...options, query: { at, ...options.query } });
  /** @type {(options?: Options) => Promise<Choices>} */
  choices = (options) => this.get("/choices", options);
  /** @type {(action: Action, options?: Options) => Promise<Outcome>} */
  act = (action, options) => this.post("/actions", action, options);
  /** Rejects as `act` would, and writes nothing. @type {(action: Action, options?: Options) => Promise<{accepted: true}>} */
  dryRun = (action, options) =>
    this.post("/actions", action, { ...options, query: { ...options?.query, dry_run: true } });
  /** @type {(record: number, correction: Correction, options?: Options) => Promise<Amended>} */
  amend = (record, correction, options) => this.post("/amendments", { record, ...correction }, options);
  /** Null gives up the rest. @type {(from: number | null, asked?: Correcting, options?: Options) => Promise<Amended>} */
  carry = (from, asked, options) => this.post("/carry", { from, ...asked }, options);
  /** Has bots play for them while they are awaited. @type {(combatants: string[], options?: Options) => Promise<View>} */
  autoplay = (combatants, options) => this.post("/autoplay", { combatants }, options);
  /** Sets up the next fight. @type {(sequel: {keep: string[]} & Json, options?: Options) => Promise<View>} */
  sequel = (sequel, options) => this.post("/sequels", sequel, options);
  /** @type {(options?: FollowOptions) => AsyncGenerator<LogRecord, void>} */
  follow = (options) => this.fracas.follow(this.id, options);

  /** Whether the log still has this very record. @type {(position: Position, options?: Options) => Promise<boolean>} */
  holds = async ({ seq, hash }, options) => (await hashAt(this, seq, options)) === hash;

  /** What this seat may see, to post. @type {(query?: {format?: "markdown" | "bbcode", after?: number, public?: boolean}) => Promise<string>} */
  transcript = async (query = {}) => (await this.download("/transcript", { query })).text();

  /** The whole log, or what its filters leave. @param {Options} [options] @returns {Promise<LogRecord[]>} */
  async log(options = {}) {
    const records = [];
    for (let after = options.query?.after ?? 0; after !== null; ) {
      const page = await this.get("/log", { ...options, query: { limit: 1000, ...options.query, after } });
      records.push(...page.records);
      after = page.next;
    }
    return records;
  }
}

/** A new idempotency key. Not `crypto.randomUUID`, which pages served over plain http lack. */
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Encounter} encounter @param {number} seq @param {Options} [options] @returns {Promise<string | undefined>} */
async function hashAt(encounter, seq, options) {
  const { records } = await encounter.get("/log", { ...options, query: { after: seq - 1, limit: 1, spans: true } });
  return records[0]?.hash;
}

/** An error and not an ending, so that a program that knows nothing of it cannot go on. @param {number} seq */
function diverged(seq) {
  const detail = `The log has lost its last records, and record ${seq} with them. Drop what you hold, and read it again.`;
  return new FracasError({ status: 409, code: "diverged", detail });
}

/** One connection's patience: it aborts when the caller does, or when the network takes too long. */
class Watch {
  #controller = new AbortController();
  #patience;
  #caller;
  signal = this.#controller.signal;

  /** @param {number} patience @param {AbortSignal} [caller] */
  constructor(patience, caller) {
    this.#patience = patience;
    this.#caller = caller;
    caller?.addEventListener("abort", this.end);
  }

  end = () => {
    this.#caller?.removeEventListener("abort", this.end);
    this.#controller.abort();
  };

  /** @template T @param {Promise<T>} waiting @returns {Promise<T>} */
  async over(waiting) {
    const timer = setTimeout(this.end, this.#patience);
    try {
      return await waiting;
    } catch (error) {
      if (error instanceof FracasError) throw error;
      throw new FracasError({ status: 0, code: "unreachable", detail: "Fracas cannot be reached." }, error);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** @param {Request} request @param {AbortSignal} signal */
async function send(request, signal) {
  const response = await fetch(request, { signal });
  if (response.ok) return response;
  const { status, headers } = response;
  // An answer that is not a problem document comes from something in between, such as a proxy.
  const problem = headers.get("Content-Type")?.includes("problem+json") ? await response.json() : {};
  const detail = `Something other than Fracas answered, with status ${status}.`;
  const retry_after = Number(headers.get("Retry-After")) || undefined;
  throw new FracasError({ code: "unexpected_answer", detail, retry_after, ...problem, status });
}

/** The events of a stream. A frame that was cut short is never given.
 * @param {ReadableStream<Uint8Array>} body @param {Watch} watch */
async function* frames(body, watch) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  while (true) {
    const { done, value } = await watch.over(reader.read());
    if (done) return;
    const whole = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = whole.pop() ?? "";
    for (const frame of whole) {
      const lines = frame.split("\n");
      const field = (/** @type {string} */ name) => lines.find((line) => line.startsWith(name))?.slice(name.length);
      const data = field("data: ");
      if (data) yield { event: field("event: ") ?? "message", data: JSON.parse(data) };
      else if (field(":")) yield { event: "heartbeat" };
    }
  }
}

/** @param {unknown} body */
function asBlob(body) {
  if (body instanceof Blob) return body;
  const raw = typeof body === "string" || body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  return raw
    ? new Blob([/** @type {BlobPart} */ (body)])
    : new Blob([JSON.stringify(body)], { type: "application/json" });
}

/** @param {Response} response */
async function json(response) {
  return response.status === 204 ? undefined : response.json();
}

/** @param {Response} response */
async function file(response) {
  const blob = await response.blob();
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  return new File([blob], name ?? "download", { type: blob.type });
}

/** Milliseconds to wait. The jitter keeps a crowd of clients from returning together.
 * @param {number} failures @param {FracasError} [error] */
function backoff(failures, error) {
  return (error?.problem.retry_after ?? 0) * 1000 + (Math.min(250 * 2 ** failures, 5000) * (1 + Math.random())) / 2;
}

/** Ends early on an abort. @param {number} milliseconds @param {AbortSignal} [signal] @returns {Promise<void>} */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", done);
  });
}
