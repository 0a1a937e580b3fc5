// A row for each encounter of a family. Its line runs from the record where it left its parent to its latest.

import { classes, h, svg } from "../lib/dom.js";
import { counted } from "../lib/words.js";

/**
 * @typedef {{id: string, name: string, seq: number, parent: {id: string, seq: number} | null, forks: Branch[]}} Branch
 */

const ROW = 52;

/** @param {Branch} branch @returns {Branch[]} Later departures come first, so that no two lines cross. */
export const flattened = (branch) => [
  branch,
  ...branch.forks.toSorted((a, b) => (b.parent?.seq ?? 0) - (a.parent?.seq ?? 0)).flatMap(flattened),
];

/** @param {Branch[]} family @param {string} current */
export function familyTree(family, current) {
  const longest = Math.max(2, ...family.map(({ seq }) => seq));
  const xOf = (/** @type {number} */ seq) => `${((seq - 1) / (longest - 1)) * 100}%`;
  const yOf = (/** @type {number} */ row) => ROW * (row + 0.5);
  const branches = family.map((branch, row) => {
    const above = family.findIndex(({ forks }) => forks.includes(branch));
    const [start, y] = [xOf(branch.parent?.seq ?? 1), yOf(row)];
    return svg(
      "g",
      classes(branch.id === current && "current"),
      above >= 0 && svg("line", { x1: start, x2: start, y1: yOf(above), y2: y }),
      svg("line", { x1: start, x2: xOf(branch.seq), y1: y, y2: y }),
      svg("circle", { class: "parting", cx: start, cy: above >= 0 ? yOf(above) : y, r: 4 }),
      svg("circle", { cx: xOf(branch.seq), cy: y, r: 6 }),
    );
  });
  const names = family.map(({ id, name, seq, parent }, row) =>
    h(
      "li",
      {},
      h("a", { href: `#/fights/${id}`, "aria-current": id === current ? "true" : undefined }, `${row + 1}. ${name}`),
      h("span", "muted", parent ? `From record ${parent.seq} to ${seq}` : counted(seq, "record")),
    ),
  );
  const drawing = svg("svg", { width: "100%", height: ROW * family.length, "aria-hidden": true }, branches);
  return h("div", { class: "family", "--row": `${ROW}px` }, h("ol", {}, names), drawing);
}
