import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, chip } from "../lib/widgets.js";
import { counted, plain, title } from "../lib/words.js";

/** @type {Record<string, string>} */
const TONES = { passed: "good", unproven: "warn", failed: "bad" };

/** @param {import("../fight/fight.js").Fight} fight @param {AbortSignal} signal */
export function verification(fight, signal) {
  const node = h("div", "stack tight", h("p", "muted", "Verifying…"));
  const verify = async () => {
    const report = await fight.api.get("/verification", { signal, timeout: 300_000 });
    const checks = ["chain", "dice", "rules"].map((name) => {
      const { status, detail, seq } = report[name];
      return h(
        "li",
        {},
        h("b", {}, title(name)),
        chip(status, TONES[status]),
        h("p", "muted", seq && `Record ${seq}: `, plain(detail)),
      );
    });
    const finding = report.ok ? `No fault in ${counted(report.records, "record")}` : "This log does not verify";
    const isSealed = fight.runs && report.dice.sealed > 0;
    const reveal = () => fight.post("/dice/reveal", {}).then(verify);
    fill(
      node,
      h("p", `finding ${report.ok ? "good" : "bad"}`, icon(report.ok ? "check" : "warning"), finding),
      h("ul", "checks", checks),
      ...report.remarks.map((/** @type {string} */ remark) => h("p", "muted", plain(remark))),
      h(
        "div",
        "tools",
        button("Verify again", verify, { class: "small" }),
        isSealed && button("Reveal the dice secret", reveal, { class: "small" }),
      ),
    );
  };
  verify();
  return node;
}
