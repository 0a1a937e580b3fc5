import { svg } from "./dom.js";

/** @param {string} label @param {string[]} rows As the API gives them: a 1 for each dark square. */
export function qrCode(label, rows) {
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const props = { class: "qr-code", viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": label };
  return svg("svg", props, svg("path", { d: squares.join("") }));
}
