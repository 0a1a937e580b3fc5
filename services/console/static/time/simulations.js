// "What if": has bots play the fight out from a record, and follows their progress.

import { fill, h } from "../lib/dom.js";
import { pause } from "../lib/tasks.js";
import { button, meter, panel } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { openFight } from "../start/new-fight.js";
import { futures } from "./futures.js";
import { planDialog } from "./plan.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json } from "../types.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function simulations(fight, signal) {
  const node = h("div", { class: "what-if", hidden: true });
  let watched = "";

  /** @param {Json} first @param {boolean} [isAwaited] Keeps it in view until its first runs are plotted. */
  const follow = async (first, isAwaited = false) => {
    let isSought = isAwaited;
    const path = `/simulations/${first.id}`;
    watched = path;
    for (let simulation = first; watched === path; simulation = await fight.api.get(path, { signal })) {
      node.hidden = false;
      fill(node, report(fight, simulation, path));
      if (isSought) node.scrollIntoView({ behavior: "smooth" });
      isSought &&= !simulation.done;
      if (!isUnderWay(simulation)) return;
      await pause(400);
    }
  };
  const start = async (/** @type {Json} */ plan) => {
    follow(await fight.api.post("/simulations", plan), true);
  };
  if (fight.seesAll) {
    fight.api.get("/simulations", { signal }).then(({ simulations: [latest] }) => latest && !watched && follow(latest));
  }
  return { node, ask: (/** @type {number} */ at) => planDialog(fight, at, start) };
}

/** @param {Json} simulation */
const isUnderWay = ({ status }) => status === "waiting" || status === "running";

/** @param {Fight} fight @param {Json} simulation @param {string} path */
function report(fight, simulation, path) {
  const { at, status, done, total, runs, seed, variations } = simulation;
  const cancel = fight.isGm && button("Stop", () => fight.api.delete(path), { class: "small" });
  const progress = isUnderWay(simulation)
    ? h(
        "div",
        "tools progress",
        meter(done / total),
        `${done.toLocaleString("en")} of ${counted(total, "run")}`,
        cancel,
      )
    : h(
        "span",
        "muted",
        status === "done" ? `${counted(runs, "run")}, seed ${seed}` : `${status} after ${counted(done, "run")}`,
      );
  const results = variations.map((/** @type {Json} */ result, /** @type {number} */ variation) => {
    const open = (/** @type {number} */ run) => fight.api.post(`${path}/forks`, { variation, run }).then(openFight);
    return futures(fight.state, result, fight.isGm ? open : null);
  });
  return panel(`What if, from record ${at}`, progress, h("div", "futures", ...results));
}
