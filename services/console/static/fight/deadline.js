import { h } from "../lib/dom.js";
import { when } from "../lib/words.js";

const HOUR = 3600;

/**
 * @param {string} time When the clock will answer for someone. Its last hour is counted down.
 * @param {import("/fracas.js").Fracas} fracas Its clock is the one that answers, and a phone's may be wrong.
 * @param {string} [verb] What it then does.
 */
export function deadline(time, fracas, verb = "answers") {
  const node = h("p", { class: "muted", role: "timer" });
  const tick = () => {
    const left = Math.ceil((Date.parse(time) - fracas.now()) / 1000);
    const countdown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const moment = left > HOUR ? `on ${when(time)}` : left > 0 ? `in ${countdown}` : "now";
    node.textContent = `The clock ${verb} ${moment}.`;
    if (left > 0) setTimeout(() => node.isConnected && tick(), 1000);
  };
  tick();
  return node;
}
