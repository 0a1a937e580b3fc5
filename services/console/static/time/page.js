// The fight as it was at any record. Looking changes nothing.

import { cards } from "../board/cards.js";
import { lineup } from "../board/lineup.js";
import { recordTools } from "../fight/record-tools.js";
import { told } from "../fight/told.js";
import { fill, h, keepInView } from "../lib/dom.js";
import { coalesced, pause } from "../lib/tasks.js";
import { button, iconButton, panel } from "../lib/widgets.js";
import { addressedRecord, keepPlace, recordAddress } from "../shell/address.js";
import { loader } from "../shell/loader.js";
import { trackChart } from "./chart.js";
import { forkDialog, rewindDialog } from "./departures.js";
import { simulations } from "./simulations.js";

/** @import { Fight } from "../fight/fight.js" */

const NEARBY = 7;

/** @param {Fight} fight @param {AbortSignal} signal */
export function timelinePage(fight, signal) {
  let head = fight.view.seq;
  let at = addressedRecord(head) ?? head;
  const [order, deck, nearby] = [lineup(), cards(fight.system, fight.own), h("ol", "story")];
  const [place, caption] = [h("span", "place"), h("div", "caption-line")];
  const toReview = h("a", {}, "Open in Review");
  toReview.addEventListener("click", () => keepPlace({ at }));
  const slider = h("input", { type: "range", min: 1, "aria-label": "Record" });
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const chart = trackChart(fight, signal, (seq) => go(seq));
  const whatIf = simulations(fight, signal);
  const rewind = button("Rewind here", () => rewindDialog(fight, at), { icon: "undo" });
  const fork = button("Fork here", () => forkDialog(fight, at), { icon: "fork" });
  const simulate = button("What if…", () => whatIf.ask(at), { icon: "die" });

  const read = async () => {
    const seq = at;
    const [view, records] = await Promise.all([
      seq === fight.view.seq ? fight.view : fight.api.get("", { query: { at: seq }, signal }),
      fight.records.between(Math.max(1, seq - NEARBY), Math.min(head, seq + NEARBY)),
    ]);
    return { seq, view, records };
  };
  /** @param {Awaited<ReturnType<typeof read>>} moment */
  const draw = ({ seq, view, records }) => {
    order.show(view.state);
    deck.show(view.state);
    fill(
      caption,
      ...records.flatMap((record) => (record.seq === seq ? [told(record), recordTools(fight, record)] : [])),
    );
    const lines = records.map((record) => {
      const props = { "aria-current": record.seq === seq ? "step" : undefined, "data-key": `record ${record.seq}` };
      return h(
        "li",
        {},
        button(told(record), () => go(record.seq), props),
      );
    });
    fill(nearby, lines);
    keepInView(nearby, nearby.querySelector("[aria-current]"));
  };
  const moment = loader({ signal, read, draw });
  const keepAt = coalesced(async () => {
    if (!signal.aborted) keepPlace({ at: at === head ? null : at });
    await pause(150); // Safari refuses more than 100 changes of address in 10 seconds.
  });

  /** @param {number} seq */
  function go(seq) {
    at = Math.min(head, Math.max(1, seq));
    slider.max = String(head);
    slider.valueAsNumber = at;
    chart.point(at);
    toReview.href = recordAddress(fight.id, "review", at);
    fill(
      place,
      h("b", {}, `Record ${at.toLocaleString("en")}`),
      at === head ? ", the latest" : ` of ${head.toLocaleString("en")}`,
    );
    rewind.disabled = !fight.runs || at === head;
    fork.disabled = simulate.disabled = fight.state.status === "closed" && at === head;
    moment.reload();
    keepAt();
  }

  fight.watch(() => {
    const following = at === head;
    head = fight.view.seq;
    go(following ? head : at);
  }, signal);

  const steps = [
    iconButton("back", "Previous record", () => go(at - 1)),
    iconButton("forward", "Next record", () => go(at + 1)),
  ];
  const controls = h(
    "div",
    "scrub-tools",
    h("div", "tools", steps, place),
    fight.isGm && h("div", "tools", rewind, fork, simulate),
  );
  const scrubber = panel(
    "Timeline",
    chart.picker,
    h("div", "scrubber", chart.node, slider, controls, moment.status, caption),
  );
  return h(
    "main",
    "tabletop",
    h("div", "stack", scrubber, order.node),
    deck.node,
    whatIf.node,
    h("aside", "beside nearby", panel("Around this record", toReview, nearby)),
  );
}
