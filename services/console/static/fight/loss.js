// After a failover or a restore, a log can lose its last records, and others then take their numbers.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button } from "../lib/widgets.js";
import { kept } from "../writes/kept.js";
import { abandon } from "../writes/send.js";

/** @import { Position } from "/fracas.js" */
/** @import { Fight } from "./fight.js" */

const LOST = "Fracas has lost the last records of this fight. This is how it stands now: play again what is missing.";
const UNSENT = "A change of yours was on its way, and will not be sent again. Check whether it is in the narration.";

/** @param {Fight} fight */
const lastShown = (fight) => kept(`shown ${fight.id}`);
/** @param {Fight} fight */
const notice = (fight) => kept(`loss ${fight.id}`);

/** @param {Fight} fight So that a loss is found even if the page is closed when it happens. */
export function rememberShown(fight) {
  lastShown(fight).write({ seq: fight.view.seq, hash: fight.view.hash });
}

/** @param {Fight} fight Just read, and not yet drawn. */
export async function checkLastShown(fight) {
  /** @type {Position | null} */
  const last = lastShown(fight).read();
  if (last && last.hash !== fight.view.hash && !(await fight.api.holds(last))) noteLoss(fight);
  rememberShown(fight);
}

/** @param {Fight} fight Nothing that was begun on the lost records may be sent unseen. */
export function noteLoss(fight) {
  const unsent = abandon(fight.api);
  const note = !unsent?.options.draft && unsent?.body?.note; // A draft still has its own.
  if (unsent) notice(fight).write([LOST, UNSENT, ...(note ? [`Its note was: “${note}”`] : [])].join(" "));
  else notice(fight).write(notice(fight).read() ?? LOST);
  fight.draft.markLost();
  lastShown(fight).remove();
}

/** @param {Fight} fight It stays, through reloads too, until it is dismissed. */
export function lossBanner(fight) {
  const text = notice(fight).read();
  if (!text) return null;
  const dismiss = () => {
    notice(fight).remove();
    node.remove();
  };
  const parts = [icon("warning"), h("p", {}, text), button("Dismiss", dismiss, { class: "small" })];
  const node = h("div", { class: "banner loss", role: "alert" }, parts);
  return node;
}
