import { h, newId } from "./dom.js";
import { iconButton } from "./widgets.js";

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} heading
 * @param {...import("./dom.js").Child} body
 */
export function dialog(heading, ...body) {
  const name = h("h2", { id: newId() }, heading);
  const closer = iconButton("close", "Close", () => node.close());
  const node = h("dialog", { "aria-labelledby": name.id }, h("header", {}, name, closer), ...body);
  node.addEventListener("close", () => node.remove());
  document.body.append(node);
  node.showModal();
  /** @type {HTMLElement | null} */ (node.querySelector("input, select, textarea"))?.focus();
  return node;
}
