// Each combatant's tracks over the whole log, as a share of the most that they have had.

import { HEALTH } from "../board/readings.js";
import { sideColors } from "../board/ties.js";
import { fill, h, onResize, svg } from "../lib/dom.js";
import { pause } from "../lib/tasks.js";
import { select } from "../lib/widgets.js";
import { title } from "../lib/words.js";
import { loader } from "../shell/loader.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json } from "../types.js" */
/** @typedef {{id: string, label: string, color: string, dash: string, path: string}} Series */

const [HEIGHT, TOP, BOTTOM, INSET] = [160, 20, 10, 10];
const DASHES = ["none", "7 4", "2 4", "10 3 2 3"];
/** Past this many combatants, the legend names sides. */
const FEW = 8;

/** @param {Fight} fight @param {AbortSignal} signal @param {(seq: number) => void} go */
export function trackChart(fight, signal, go) {
  const { tracks } = fight.system;
  const [lines, legend] = [svg("g"), h("ul", "legend")];
  const cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  const plot = svg(
    "svg",
    { width: "100%", height: HEIGHT, role: "img", "aria-label": "Tracks over time" },
    rules(),
    lines,
    cursor,
  );
  const node = h("div", "chart", legend, plot);
  /** @type {Record<string, Json[]>} */
  let history = {};
  /** @type {Json[]} Those whose joining was rewound. */
  let gone = [];
  let at = 1;
  let rested = Promise.resolve();
  const stride = () => (node.clientWidth - 2 * INSET) / Math.max(1, fight.view.seq - 1);
  const xOf = (/** @type {number} */ seq) => Math.round(INSET + (seq - 1) * stride());

  /** @param {number} seq */
  const point = (seq) => {
    at = seq;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(xOf(seq)));
  };
  const draw = () => {
    const summed = picker.value ? [picker.value] : tracks;
    const series = styled(fight, gone).flatMap((style) => {
      const points = shares(history[style.id] ?? [], summed);
      return points.length ? { ...style, path: `${steps(points, xOf)}H${xOf(style.until ?? fight.view.seq)}` } : [];
    });
    lines.classList.toggle("crowd", series.length > FEW);
    fill(lines, series.map(line));
    fill(legend, keys(series));
    point(at);
  };
  /** @type {[string, string][]} */
  const choices = [
    ["", "All tracks"],
    ...tracks.map(/** @returns {[string, string]} */ (track) => [track, title(track)]),
  ];
  const picker = select(choices, "", {
    "aria-label": "Track",
    class: "small",
    hidden: tracks.length < 2,
    onchange: draw,
  });
  const { status } = loader({
    signal,
    follows: fight,
    async read() {
      await rested; // The history is the whole log's, so a busy table does not have it fetched for each record.
      rested = pause(500);
      const { data } = await fight.api.get("/projections/hp_history", { query: { min_seq: fight.view.seq }, signal });
      const areAllHere = Object.keys(data).every((id) => id in fight.state.combatants);
      const { combatants = [] } = areAllHere ? {} : await fight.api.get("/cast", { signal });
      return { data, rewound: combatants.filter((/** @type {Json} */ member) => member.rewound) };
    },
    draw({ data, rewound }) {
      [history, gone] = [data, rewound];
      draw();
    },
  });
  node.append(status);

  /** @param {PointerEvent} event */
  const drag = (event) => {
    if (event.buttons !== 1) return;
    plot.setPointerCapture(event.pointerId);
    go(1 + Math.round((event.clientX - plot.getBoundingClientRect().left - INSET) / stride()));
  };
  plot.addEventListener("pointerdown", drag);
  plot.addEventListener("pointermove", drag);
  onResize(node, draw);
  return { node, picker, point };
}

/** @param {number} share */
const yOf = (share) => Math.round(TOP + (1 - share) * (HEIGHT - TOP - BOTTOM));

const rules = () =>
  [1, 0.5, 0].map((share) => [
    svg("line", { class: "rule", x1: 0, x2: "100%", y1: yOf(share), y2: yOf(share) }),
    svg("text", { x: INSET + 4, y: yOf(share) - 8 }, `${share * 100}%`),
  ]);

/** @param {Fight} fight A side shares a color, and its members differ in their dashes. @param {Json[]} gone */
function styled({ state }, gone) {
  const [all, colorOf] = [[...Object.values(state.combatants), ...gone], sideColors(state)];
  return all.map(({ id, name, side, until }) => {
    const rank = all.filter((other) => other.side === side).findIndex((other) => other.id === id);
    const few = all.length <= FEW;
    return {
      id,
      until,
      label: until ? `${few ? `${name}, ` : ""}rewound` : few ? name : (side ?? "veiled"),
      color: colorOf(id),
      dash: DASHES[few ? rank % DASHES.length : 0],
    };
  });
}

/** @param {Json[]} points @param {string[]} tracks A veiled combatant's line follows the word for their health. */
function shares(points, tracks) {
  const sums = points.map((point) => tracks.reduce((sum, track) => sum + Math.max(0, point[track] ?? 0), 0));
  const most = sums.reduce((a, b) => Math.max(a, b), 0);
  if (!most && !points.some(({ health }) => health)) return [];
  return points.map(({ seq, health, status }, index) => {
    const isDown = status !== "active" && status !== "left";
    return { seq, share: health ? HEALTH[health] : isDown && tracks.length > 1 ? 0 : sums[index] / (most || 1) };
  });
}

/** @param {{seq: number, share: number}[]} points @param {(seq: number) => number} xOf */
const steps = (points, xOf) =>
  points.map(({ seq, share }, index) => (index ? `H${xOf(seq)}V${yOf(share)}` : `M${xOf(seq)} ${yOf(share)}`)).join("");

/** @param {{color: string, dash: string}} style @param {string} d */
const stroke = ({ color, dash }, d) => svg("path", { class: "series", d, "--side": color, "stroke-dasharray": dash });

/** @param {Series} series @param {number} index @param {Series[]} all A few are nudged apart, or equals would hide. */
function line(series, index, all) {
  const nudge = all.length > FEW ? 0 : 2 * index - all.length + 1;
  return svg("g", { transform: `translate(0 ${nudge})` }, stroke(series, series.path));
}

/** @param {Series[]} all */
function keys(all) {
  const named = new Map(all.map((series) => [all.length > FEW ? series.label : series.id, series]));
  return [...named.values()].slice(0, 2 * FEW).map((series) => {
    const sample = svg("svg", { width: 22, height: 8, "aria-hidden": true }, stroke(series, "M0 4H22"));
    return h("li", {}, sample, h("span", {}, series.label));
  });
}
