// The verifier's report. A long log takes a while, so it is made again when a secret comes out, not at every record.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, chip } from "../lib/widgets.js";
import { counted, plain, title } from "../lib/words.js";
import { loader } from "../shell/loader.js";

/** @import { Json } from "../types.js" */

/** @type {Record<string, string>} */
const TONES = { passed: "good", unproven: "warn", failed: "bad" };
/** Up to this many records, verifying is quick enough to follow each one. */
const SHORT_LOG = 300;

/** @param {import("../fight/fight.js").Fight} fight @param {AbortSignal} signal */
export function verification(fight, signal) {
  const [findings, foot] = [h("div", "stack tight"), h("div", "stack tight")];
  /** @type {Json | undefined} */
  let report;
  const drawFoot = () => {
    if (!report) return;
    const newer = fight.view.seq - report.records;
    const canReveal = fight.runs && report.dice.revealable > 0;
    const reveal = () => fight.post("/dice/reveal").then(reload);
    fill(
      foot,
      report.ok && newer > 0 && h("p", "muted", `Not yet verified: ${counted(newer, "newer record")}.`),
      h(
        "div",
        "tools",
        button("Verify again", reload, { class: "small" }),
        canReveal && button("Reveal the dice secret", reveal, { class: "small" }),
      ),
    );
  };
  const { status, reload } = loader({
    signal,
    waiting: "Verifying…",
    read: () => fight.api.get("/verification", { query: { ancestors: true }, signal, retries: 0, timeout: 300_000 }),
    draw(answer) {
      report = answer;
      fill(findings, found(answer));
      drawFoot();
    },
  });

  let seen = fight.view;
  fight.watch(() => {
    const { seq, dice } = fight.view;
    const isRevealed = dice.commitment !== seen.dice.commitment || dice.secret !== seen.dice.secret;
    if (isRevealed || (seq !== seen.seq && seq <= SHORT_LOG)) reload();
    else drawFoot();
    seen = fight.view;
  }, signal);
  return h("div", "stack tight", status, findings, foot);
}

/** @param {Json} report */
function found(report) {
  const checks = ["chain", "dice", "rules"].map((name) => {
    const { status, detail, seq } = report[name];
    const why = h("p", "muted", seq && `Record ${seq}: `, plain(detail));
    return h("li", {}, h("b", {}, title(name)), chip(status, TONES[status]), why);
  });
  const finding = report.ok ? `No fault in ${counted(report.records, "record")}` : "This log does not verify";
  return [
    h("p", `finding ${report.ok ? "good" : "bad"}`, icon(report.ok ? "check" : "warning"), finding),
    h("ul", "checks", checks),
    ...report.remarks.map((/** @type {string} */ remark) => h("p", "muted", plain(remark))),
  ];
}
