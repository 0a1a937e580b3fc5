// What would come of a correction, asked of Fracas without writing anything.

import { FracasError } from "/fracas.js";
import { nameIn } from "../board/readings.js";
import { h } from "../lib/dom.js";
import { reason } from "../lib/toast.js";
import { counted, plain, words } from "../lib/words.js";
import { isOutage } from "../shell/api.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json, State } from "../types.js" */

/**
 * @typedef {object} Outlook
 * @property {string} [refusal]
 * @property {Json} [amendment]
 * @property {string[]} [questions] What the fight would then be waiting for.
 * @property {number} [left] How many actions would be left to carry.
 * @property {Record<number, string>} [texts] The narration of the old records that `amendment` names.
 */

/** How many dropped actions are told one by one. */
const LISTED = 5;

/** @param {Fight} fight @param {string} path @param {Json} body @param {AbortSignal} signal @returns {Promise<Outlook>} */
export async function preview(fight, path, body, signal) {
  try {
    const { amendment, state, to_carry: rest } = await fight.api.post(path, { ...body, preview: true }, { signal });
    /** @type {Record<number, string>} */
    const texts = {};
    for (const { from } of [...amendment.dropped.slice(0, LISTED), amendment.stopped].filter(Boolean))
      texts[from] = await textOf(fight, from);
    return { amendment, texts, questions: questionsOf(state), left: rest?.left };
  } catch (error) {
    if (error instanceof FracasError && !isOutage(error)) return { refusal: reason(error) };
    throw error;
  }
}

/** @param {Fight} fight @param {number} seq */
export const textOf = async ({ records }, seq) => (await records.between(seq, seq))[0]?.text ?? "";

/** @param {State} state */
export const questionsOf = (state) =>
  state.prompts.map(
    ({ combatant, kind, purpose }) =>
      `Play waits for ${nameIn(state, combatant)}: ${purpose ? `roll ${words(purpose)}` : words(kind)}.`,
  );

/** @param {Json} amendment As in "9 actions kept, 1 dropped". @param {number} [left] */
function tally({ carried, dropped }, left) {
  const parts = [`${counted(carried.length, "action")} kept`, dropped.length && `${dropped.length} dropped`];
  return [...parts, left && `${left} left to carry`].filter(Boolean).join(", ");
}

/** @param {Outlook} outlook */
export function outlookView({ refusal, amendment, questions = [], left, texts = {} }) {
  if (!amendment) return h("p", "fault", refusal);
  const { lines, dropped, stopped, unrolled } = amendment;
  /** @param {string} heading @param {Json} old @param {string} why */
  const remark = (heading, { from }, why) =>
    h("li", {}, h("b", {}, `${heading} record ${from}:`), h("q", {}, texts[from]), why);
  const remarks = [
    ...dropped.slice(0, LISTED).map((/** @type {Json} */ each) => remark("Drops", each, plain(each.detail))),
    dropped.length > LISTED && h("li", {}, `It drops ${dropped.length - LISTED} more.`),
    stopped && !unrolled && remark("Stops before", stopped, questions.join(" ") || plain(stopped.detail)),
    unrolled && remark("The preview ends at", stopped, "Fracas has a new roll to make there, once you confirm."),
    !stopped && questions.length > 0 && h("li", {}, questions.join(" ")),
  ];
  const changes = h(
    "ul",
    "changes",
    lines.map((/** @type {string} */ line) => h("li", {}, line)),
  );
  return [
    !stopped && (lines.length ? changes : h("p", {}, "The fight ends up just as it stands.")),
    h("p", "tally", `${tally(amendment, unrolled ? 0 : left)}.`),
    h("ul", "remarks", remarks),
    // Short of the end, the fight differs chiefly by what has yet to be carried.
    stopped && lines.length > 0 && h("details", {}, h("summary", {}, "How the fight differs at that point"), changes),
  ];
}
