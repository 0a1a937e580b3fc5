// For settling a dispute: the log, the dice, and the proof that neither was changed.

import { fill, h } from "../lib/dom.js";
import { button, copyable, download, panel } from "../lib/widgets.js";
import { dicePanel } from "./dice.js";
import { logPanel } from "./log.js";
import { verification } from "./verification.js";

/** @import { Fight } from "../fight/fight.js" */

const FORMATS = { jsonl: "JSON Lines", csv: "Spreadsheet", markdown: "Markdown", bbcode: "BBCode" };

/** @param {Fight} fight @param {AbortSignal} signal */
export function reviewPage(fight, signal) {
  const proof = panel(
    "Proof",
    null,
    h("div", "padded stack", fight.seesAll && verification(fight, signal), head(fight, signal)),
  );
  const beside = h("div", "stack", proof, fight.seesAll && exportsPanel(fight));
  return h("main", "split review", beside, logPanel(fight, signal), fight.seesAll && dicePanel(fight, signal));
}

/** @param {Fight} fight @param {AbortSignal} signal */
function head(fight, signal) {
  const node = h("div", "stack tight");
  fight.watch(() => {
    const why = h("p", "muted", "Keep it, and no record up to this one can change without showing.");
    fill(node, h("p", "caption", `Hash of record ${fight.view.seq}`), copyable("Head hash", fight.view.hash), why);
  }, signal);
  return node;
}

/** @param {Fight} fight */
function exportsPanel(fight) {
  const buttons = Object.entries(FORMATS).map(([format, label]) => {
    const save = () =>
      fight.api.download("/export", { query: { format }, timeout: 300_000 }).then((file) => download(file.name, file));
    return button(label, save, { icon: "download" });
  });
  const saveRoster = () => fight.api.download("/roster").then((file) => download(file.name, file));
  buttons.push(button("Roster", saveRoster, { icon: "download" }));
  const note = h("p", "muted", "JSON Lines can be verified offline, and imported. The roster can begin another fight.");
  return panel("Export", null, h("div", "padded stack tight", h("div", "exports", buttons), note));
}
