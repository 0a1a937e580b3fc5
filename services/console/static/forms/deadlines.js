// For play by post: how long the clock waits for an answer, and for a turn.

import { control } from "./controls.js";

/** @import { Field, Json } from "../types.js" */

/** @type {Record<string, number>} */
const SPANS = { "A minute": 60, "An hour": 3600, "A day": 86_400, "Three days": 259_200, "A week": 604_800 };

/** @param {Json} now Its `deadline` and `turn_deadline`, in seconds. */
export const deadlineFields = ({ deadline, turn_deadline }) => ({
  deadline: spanField("Time to defend", deadline, "As for a turn"),
  turn_deadline: spanField("Time for a turn", turn_deadline, "No limit"),
});

/** @param {string} label @param {number | null | undefined} seconds @param {string} blank @returns {Field} */
function spanField(label, seconds, blank) {
  const spans =
    !seconds || Object.values(SPANS).includes(seconds) ? SPANS : { [`${seconds} seconds`]: seconds, ...SPANS };
  const labels = Object.keys(spans);
  const chosen = labels.find((each) => spans[each] === seconds);
  const field = control(label, { enum: labels, labels, default: null, blank }, chosen);
  return { ...field, read: () => spans[field.read()] };
}
