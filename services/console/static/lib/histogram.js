import { h } from "./dom.js";

const MOST_BARS = 100;
const MOST_LABELS = 10;

/**
 * @param {string} label
 * @param {{value: number, count: number}[]} counts
 * @param {boolean} [evenLine] Marks the height that all bars would have if they were equal.
 */
export function histogram(label, counts, evenLine = false) {
  const size = Math.ceil(counts.length / MOST_BARS);
  const bars = [...Map.groupBy(counts, (_, index) => Math.floor(index / size)).values()].map((bin) => ({
    value: bin[0].value,
    count: bin.reduce((sum, { count }) => sum + count, 0),
  }));
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const even = bars.reduce((sum, { count }) => sum + count, 0) / bars.length / most;
  const every = Math.ceil(bars.length / MOST_LABELS);
  const said = bars.map(({ value, count }) => `${value}: ${count}`);
  return h(
    "div",
    { class: "histogram", role: "img", "aria-label": `${label}. ${said.join(", ")}` },
    bars.map(({ value, count }, index) => {
      const tick = (index + 1) % every === 0 && h("span", {}, String(value).replace("-", "−"));
      return h("div", { title: said[index], "--share": count / most }, tick);
    }),
    evenLine && h("hr", { "--share": even }),
  );
}
