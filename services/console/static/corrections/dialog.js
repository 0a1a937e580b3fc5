// Correcting an old record. Nothing can be confirmed until the page has shown what would come of it.

import { told } from "../fight/told.js";
import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { classes, fill, h, newId } from "../lib/dom.js";
import { pause } from "../lib/tasks.js";
import { loader } from "../shell/loader.js";
import { openFight } from "../start/new-fight.js";
import { outlookView, preview } from "./outlook.js";
import { waysToCorrect } from "./ways.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json, LogRecord } from "../types.js" */
/** @import { Way } from "./ways.js" */

/** In milliseconds: `15` is not previewed as `1` on the way. */
const TYPING = 250;

/** @param {Fight} fight @param {LogRecord} record */
export const canCorrect = ({ runs, system }, { action, undone }) => runs && !undone && action?.type in system.actions;

/** @param {Fight} fight @param {number} record */
export async function correctionDialog(fight, record) {
  const details = await fight.api.get(`/log/${record}`);
  const [open, way] = [new AbortController(), chooser(waysToCorrect(fight, details))];
  const [note, outlook] = [control("Why", { type: "string" }), h("div")];
  /** The correction as it is typed, for the fight as it stands. */
  const asked = () => JSON.stringify({ ...way.chosen().read(), expected_seq: fight.view.seq });
  let shown = { asked: "", isAccepted: false };

  const { status, reload } = loader({
    signal: open.signal,
    follows: fight,
    async read() {
      await pause(TYPING);
      const [correction, { hint }] = [way.chosen().read(), way.chosen()];
      const body = { record, ...correction };
      return { asked: asked(), hint, seen: correction && (await preview(fight, "/amendments", body, open.signal)) };
    },
    draw({ asked, hint, seen }) {
      shown = { asked, isAccepted: Boolean(seen?.amendment) };
      fill(outlook, seen ? outlookView(seen) : h("p", "muted", hint));
      gate();
    },
  });
  const gate = () => {
    const isCurrent = shown.asked === asked();
    outlook.className = classes("stack tight", !isCurrent && "stale");
    submit.disabled = !(isCurrent && shown.isAccepted);
  };
  const edited = () => {
    gate();
    reload();
  };
  const coming = h("section", { class: "outlook", "aria-label": "What will change", "aria-live": "polite" });
  fill(coming, h("h3", "caption", "What will change"), status, outlook);
  const node = h("div", "stack", h("div", "quoted", told(details.record)), way.node, coming, note.node);
  for (const type of ["input", "change", "click"]) way.node.addEventListener(type, edited);

  const send = (/** @type {Json} */ why) =>
    fight.post("/amendments", { record, ...JSON.parse(shown.asked), ...why }).then(openFight);
  const dialog = ask(`Correct record ${record}`, group({ note }, node), "Correct", send);
  const submit = /** @type {HTMLButtonElement} */ (dialog.querySelector("[type=submit]"));
  dialog.addEventListener("close", () => open.abort());
  fight.watch(gate, open.signal);
  way.chosen().node.querySelector("input")?.select();
}

/** @param {Way[]} ways One shows at a time, and each keeps what was typed in it. */
function chooser(ways) {
  const [name, place] = [newId(), h("div", {}, ways[0].node)];
  let [chosen] = ways;
  const options = ways.map((way) => {
    const oninput = () => {
      chosen = way;
      fill(place, way.node);
    };
    return h("label", {}, h("input", { type: "radio", name, checked: way === chosen, oninput }), way.label);
  });
  const choice = h("div", { class: "ways", role: "radiogroup", "aria-label": "What was wrong" }, options);
  return { node: h("div", "stack", choice, place), chosen: () => chosen };
}
