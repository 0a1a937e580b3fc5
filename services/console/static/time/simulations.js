// "What if": has bots play the fight out from a record, and follows their progress.

import { fill, h } from "../lib/dom.js";
import { button, meter, panel } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { loader } from "../shell/loader.js";
import { openFight } from "../start/new-fight.js";
import { send } from "../writes/send.js";
import { futures } from "./futures.js";
import { planDialog } from "./plan.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json } from "../types.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function simulations(fight, signal) {
  const node = h("div", { class: "what-if", hidden: true });
  const ask = (/** @type {number} */ at) => planDialog(fight, at, start);
  if (!fight.seesAll) return { node, ask };
  const [progress, results] = [h("span", "tools"), h("div", "futures")];
  /** @type {Json | undefined} The newest, unless another is still under way here. */
  let shown;
  /** @type {string | undefined} One that was just asked for is kept in view until its first runs are plotted. */
  let sought;

  const read = async () => {
    const id = sought ?? (isUnderWay(shown) && shown?.id);
    if (id) return fight.api.get(`/simulations/${id}`, { signal });
    return (await fight.api.get("/simulations", { signal })).simulations[0];
  };
  /** @param {Json | undefined} simulation */
  const draw = (simulation) => {
    shown = simulation;
    node.hidden = !simulation;
    if (!simulation) return;
    fill(progress, h("b", {}, `From record ${simulation.at}:`), standing(simulation));
    stop.hidden = !fight.isGm || !isUnderWay(simulation);
    fill(results, plots(fight, simulation));
    if (simulation.id !== sought) return;
    node.scrollIntoView({ behavior: "smooth" });
    if (simulation.done || !isUnderWay(simulation)) sought = undefined;
  };
  const { status, reload } = loader({ signal, read, draw, poll: (latest) => (isUnderWay(latest) ? 400 : 5000) });
  /** @param {Json} plan */
  async function start(plan) {
    sought = (await send(fight.api, "/simulations", plan)).id;
    reload();
  }

  const stop = button("Stop", () => fight.api.delete(`/simulations/${shown?.id}`).then(reload), { class: "small" });
  fill(node, panel("What if", h("div", "tools progress", progress, stop), status, results));
  return { node, ask };
}

/** @param {Json} [simulation] */
const isUnderWay = (simulation) => ["waiting", "running"].includes(simulation?.status);

/** @param {Json} simulation */
function standing(simulation) {
  const { status, done, total, runs, seed } = simulation;
  if (isUnderWay(simulation)) return [meter(done / total), `${done.toLocaleString("en")} of ${counted(total, "run")}`];
  return status === "done" ? `${counted(runs, "run")}, seed ${seed}` : `${status} after ${counted(done, "run")}`;
}

/** @param {Fight} fight @param {Json} simulation */
const plots = (fight, { id, variations }) =>
  variations.map((/** @type {Json} */ result, /** @type {number} */ variation) => {
    const open = (/** @type {number} */ run) =>
      send(fight.api, `/simulations/${id}/forks`, { variation, run }).then(openFight);
    return futures(fight.state, result, variation, fight.isGm ? open : null);
  });
