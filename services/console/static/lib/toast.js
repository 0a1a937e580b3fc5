// Passing news: what was copied, or why something was refused.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { plain } from "./words.js";

export const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} text @param {"check" | "warning"} [kind] */
export function toast(text, kind = "check") {
  const node = h("p", `toast ${kind}`, icon(kind), text);
  node.addEventListener("click", () => node.remove());
  // Outside a modal dialog, it would be dimmed or covered, and not read aloud.
  const front = document.querySelector("dialog[open]") ?? document.body;
  if (toasts.parentNode !== front) front.append(toasts);
  toasts.replaceChildren(node);
  setTimeout(() => node.remove(), kind === "warning" ? 10_000 : 3000);
}

/** @param {unknown} error */
export function complain(error) {
  toast(reason(error), "warning");
}

/** @param {unknown} error */
export const reason = (error) => plain(error instanceof Error ? error.message : String(error));
