// The one way that the console writes. A write is stored with its idempotency key before it leaves, and is tried until
// Fracas has accepted or refused it, so neither a lost answer nor a reload can drop it or apply it twice.

import { Encounter, FracasError, newKey } from "/fracas.js";
import { reason, toast } from "../lib/toast.js";
import { kept } from "./kept.js";

/** @import { Fracas, Options } from "/fracas.js" */
/** @import { Json } from "../types.js" */

/**
 * @typedef {Pick<Options, "query" | "timeout"> & {draft?: string}} SendOptions `draft` names what was `kept` for this
 *   write. It is removed once the write is accepted.
 *
 * @typedef {object} Write
 * @property {string} intent What the person asked for, whatever the position was. The same intent gets the same key.
 * @property {string} key
 * @property {string} path
 * @property {Json | null} body Null for a file, which cannot be stored.
 * @property {SendOptions} options
 */

/** In milliseconds: about as long as a warning stays up. */
const WARN_EVERY = 8000;

/** @type {Map<string, {intent: string, answer: Promise<any>}>} By where each is stored. */
const inFlight = new Map();

/** @param {Fracas | Encounter} api @param {string} path A fight has one write at a time, as has each other route. */
const outbox = (api, path) => kept(`write ${api instanceof Encounter ? api.path : path}`);

/**
 * Settles once the outcome is known, however long Fracas is out of reach.
 * @param {Fracas | Encounter} api
 * @param {string} path
 * @param {Json | File} [body]
 * @param {SendOptions} [options]
 * @returns {Promise<any>}
 */
export async function send(api, path, body = {}, options = {}) {
  const [box, file] = [outbox(api, path), body instanceof File ? body : null];
  const asked = file ? [file.name, file.size, file.lastModified] : { ...body, expected_seq: undefined };
  const intent = JSON.stringify([path, asked]);
  const earlier = inFlight.get(box.key);
  if (earlier?.intent === intent) return earlier.answer;
  if (earlier) throw new Error("Your last change is still on its way. Try this again when it has arrived.");
  const stored = box.read();
  const write = stored?.intent === intent ? stored : { intent, key: newKey(), path, body: file ? null : body, options };
  box.write(write);
  return deliver(api, write, file);
}

/**
 * Takes up the write that a reload cut short, if there is one.
 * @param {Fracas | Encounter} api
 * @param {string} [path] A fight needs none.
 * @returns {Promise<any> | undefined} Its answer.
 */
export function resume(api, path = "") {
  const box = outbox(api, path);
  /** @type {Write | null} */
  const write = box.read();
  return inFlight.get(box.key)?.answer ?? (write?.body ? deliver(api, write) : undefined);
}

/** @param {Encounter} api @returns {Write | null} The stored write, which a reload will now not take up. */
export function abandon(api) {
  const box = outbox(api, "");
  const write = box.read();
  box.remove();
  return write;
}

/** @param {Fracas | Encounter} api @param {Write} write @param {File | null} [file] */
function deliver(api, { intent, key, path, body, options: { draft, ...options } }, file) {
  const [box, spent] = [outbox(api, path), draft ? kept(draft) : null];
  const isStored = () => box.read()?.key === key; // Another tab may have settled it, and gone on.
  const settle = () => isStored() && box.remove();
  let warnedAt = 0;
  const onRetry = (/** @type {FracasError} */ error) => {
    if (Date.now() - warnedAt < WARN_EVERY) return;
    warnedAt = Date.now();
    toast(`${reason(error)} Your change is kept, and will be made once.`, "warning");
  };
  const answer = api
    .post(path, file ?? body, { ...options, key, retries: Infinity, onRetry })
    .then(
      (accepted) => {
        if (isStored()) spent?.remove();
        settle();
        if (warnedAt) toast("Your change has arrived.");
        return accepted;
      },
      (error) => {
        if (isRefusal(error)) settle();
        throw error;
      },
    )
    .finally(() => inFlight.delete(box.key));
  inFlight.set(box.key, { intent, answer });
  return answer;
}

/** @param {unknown} error After any other failure, the write may have been made. */
const isRefusal = (error) => error instanceof FracasError && error.status < 500 && error.code !== "unexpected_answer";
