import { focusOn, h, newId } from "./dom.js";
import { toasts } from "./toast.js";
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
  const opener = document.activeElement?.getAttribute("data-key");
  node.addEventListener("close", () => {
    if (node.contains(toasts)) document.body.append(toasts);
    node.remove();
    // The browser gives the focus back only to the very button that had it, which may have been drawn again.
    if (opener && document.activeElement === document.body) focusOn(document.body, opener);
  });
  document.body.append(node);
  node.showModal();
  /** @type {HTMLElement | null} */ (node.querySelector("input, select, textarea"))?.focus();
  return node;
}
