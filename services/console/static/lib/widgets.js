// Small parts that every page uses.

import { classes, h, newId } from "./dom.js";
import { icon } from "./icons.js";
import { complain, toast } from "./toast.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * A button that ignores clicks while its work is under way, and says so if the work fails.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Props & {icon?: IconName}} [props]
 */
export function button(label, work, { icon: name, ...props } = {}) {
  const key = props["aria-label"] ?? (typeof label === "string" ? label : undefined);
  const node = h("button", { type: "button", "data-key": key, ...props }, name && icon(name), label);
  node.addEventListener("click", async (event) => {
    // The second half of a double click would land on whatever the first had put under the pointer.
    if (node.ariaBusy || (event.detail > 1 && node.dataset.action)) return;
    node.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      complain(error);
    }
    node.ariaBusy = null;
  });
  return node;
}

/** @param {IconName} name @param {string} label @param {() => unknown} work @param {Props} [props] */
export const iconButton = (name, label, work, props = {}) =>
  button(null, work, { icon: name, class: "quiet square", "aria-label": label, title: label, ...props });

/** @param {string} label @param {Child} items Buttons, shown under the one that opens them. @param {string} [look] */
export function menu(label, items, look) {
  const list = h("div", { id: newId(), class: "menu", popover: "auto" }, items);
  list.addEventListener("click", () => list.hidePopover(), { capture: true });
  const place = () => {
    const { bottom, right } = opener.getBoundingClientRect();
    list.style.top = `${bottom + scrollY + 4}px`;
    list.style.left = `${Math.max(8, right - 208)}px`;
  };
  const props = { type: "button", popovertarget: list.id, "aria-label": label, "data-key": label, title: label };
  const opener = h("button", { ...props, class: classes("square", look), onclick: place }, icon("more"));
  return [opener, list];
}

/** @param {string} heading @param {Child} tools @param {...Child} body */
export const panel = (heading, tools, ...body) =>
  h("section", { class: "panel", "aria-label": heading }, h("header", {}, h("h2", {}, heading), tools), ...body);

/** @param {Child} text @param {string} [tone] */
export const chip = (text, tone) => h("span", classes("chip", tone), text);

/** @param {number} share From 0 to 1. The figure that it draws must stand beside it as text. */
export const meter = (share) => h("span", { class: "meter", "--share": Math.min(1, Math.max(0, share)) });

/** @param {string} label @param {Child[]} headings @param {Child[][]} rows Each begins with its own heading. */
export function table(label, headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
  );
  const props = { class: "table", tabindex: 0, role: "group", "aria-label": label };
  return h("div", props, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/** @param {[value: string, label: string][]} options @param {string | undefined} chosen @param {Props} [props] */
export const select = (options, chosen, props = {}) =>
  h("select", props, ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** @param {string} label @param {string} text Shown ready to select, since a page on plain HTTP has no clipboard. */
export function copyable(label, text) {
  const box = h("input", { class: "mono", readonly: true, value: text, "aria-label": label });
  const copy = async () => {
    box.select();
    if (!navigator.clipboard) return toast("Selected. Copy it from your keyboard or menu.");
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  };
  return h("div", "copyable", box, button("Copy", copy, { icon: "copy", "aria-label": `Copy ${label}` }));
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
