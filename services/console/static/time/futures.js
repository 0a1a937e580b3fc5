// What one variation's runs came to, as plots.

import { sideColors } from "../board/ties.js";
import { h } from "../lib/dom.js";
import { histogram } from "../lib/histogram.js";
import { button, meter } from "../lib/widgets.js";
import { counted, percent } from "../lib/words.js";

/** @import { Json, State } from "../types.js" */

/** @param {State} state @param {Json} result @param {number} index @param {((run: number) => unknown) | null} openRun */
export function futures(state, { name, sides, rounds, draws, unfinished, combatants }, index, openRun) {
  const colorOf = sideColors(state);
  const bySide = sides.map((/** @type {Json} */ { side, chance, low, high, sample_run: run }) => {
    const member = combatants.find((/** @type {Json} */ each) => each.side === side);
    const label = state.combatants[side]?.name ?? side;
    const interval = h("span", { class: "interval", "--low": low, "--high": high });
    const watch =
      openRun &&
      run !== null &&
      button("See one", () => openRun(run), { class: "quiet small", "aria-label": `See one that ${label} won` });
    return h(
      "li",
      { "--side": colorOf(member?.id) },
      h("span", "name", label),
      h("b", {}, percent(chance)),
      h("span", "plot", meter(chance), interval),
      h("span", "muted", `${percent(low)} to ${percent(high)}`),
      watch,
    );
  });
  const others = [
    draws && `${counted(draws, "run")} left nobody standing`,
    unfinished && `${counted(unfinished, "run")} did not finish`,
  ];
  const fates = combatants.map((/** @type {Json} */ { name, down }) =>
    h("div", "gauge low", h("span", {}, name), meter(down), h("span", "figure", percent(down))),
  );
  return h(
    "section",
    "future",
    h("h3", {}, name),
    h("p", "caption", "Chance of winning"),
    h("ul", "chances", ...bySide),
    others.map((text) => (text && h("p", "muted", text)) || null),
    rounds && [
      h("p", "caption", `Deciding round, median ${rounds.median}`),
      histogram("Runs by round", roundBars(rounds)),
    ],
    h(
      "details",
      { "data-key": `fates ${index}` },
      h("summary", { "data-key": `fates of ${index}` }, "Chance of going down"),
      h("div", "gauges", ...fates),
    ),
  );
}

/** @param {Json} rounds A round that decided no run still has its place. */
function roundBars({ min, max, counts }) {
  const runs = new Map(counts.map((/** @type {Json} */ { round, runs }) => [round, runs]));
  return Array.from({ length: max - min + 1 }, (_, index) => ({
    value: min + index,
    count: Number(runs.get(min + index) ?? 0),
  }));
}
