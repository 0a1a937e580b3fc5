import { fill, h } from "../lib/dom.js";
import { histogram } from "../lib/histogram.js";
import { chip, panel } from "../lib/widgets.js";
import { loader } from "../shell/loader.js";
import { authorOf } from "./record.js";

/** @param {import("../fight/fight.js").Fight} fight @param {AbortSignal} signal */
export function dicePanel(fight, signal) {
  const node = h("div", "stack");
  const { status } = loader({
    signal,
    follows: fight,
    waiting: "Counting…",
    read: () => fight.api.get("/dice", { signal, retries: 0, timeout: 300_000 }),
    draw: ({ dice, text }) => fill(node, h("p", "muted", text), ...dice.map(spread)),
  });
  return panel("Dice", null, h("div", "padded stack", status, node));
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
