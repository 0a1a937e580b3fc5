import { fill, h } from "../lib/dom.js";
import { histogram } from "../lib/histogram.js";
import { chip, panel } from "../lib/widgets.js";
import { authorOf } from "./record.js";

/** @param {import("../fight/fight.js").Fight} fight @param {AbortSignal} signal */
export function dicePanel(fight, signal) {
  const node = h("div", "padded stack", h("p", "muted", "Counting…"));
  fight.api
    .get("/dice", { signal, timeout: 300_000 })
    .then(({ dice, text }) => fill(node, h("p", "muted", text), ...dice.map(spread)));
  return panel("Dice", null, node);
}

/** @param {import("../types.js").Json} spread */
function spread({ by, source, die, faces, verdict, text }) {
  const whose = source === "server" ? `rolled by Fracas for ${authorOf(by)}` : `given by ${authorOf(by)}`;
  const counts = faces.map((/** @type {{face: number, count: number}} */ { face, count }) => ({ value: face, count }));
  return h(
    "figure",
    "stack tight",
    h("figcaption", {}, h("b", {}, die), ` ${whose} `, verdict === "unusual" && chip("unusual", "bad")),
    histogram(`Faces of the ${die}`, counts, true),
    h("p", "muted", text),
  );
}
