// What can be done to one thing of many, such as a card or a record, as a row of buttons.

import { h } from "./dom.js";
import { button, menu } from "./widgets.js";

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [spoken] Its name for a screen reader, if not the label and then the subject.
 * @property {import("./icons.js").IconName} [icon] Where room is short, it stands for the label.
 * @property {string} [sends] The type of the action, if one click sends it.
 * @property {boolean} [isDisabled]
 * @property {boolean} [isSeldom] It goes in the menu.
 */

/** @typedef {(Tool | false)[]} Tools */

/** @param {Tools} offered @param {string} subject */
export function toolButtons(offered, subject) {
  const tools = offered.filter((tool) => tool !== false);
  /** @param {Tool} tool */
  const draw = ({ label, run, spoken = `${label.replace("…", "")} ${subject}`, icon, sends, isDisabled, isSeldom }) =>
    button(h("span", {}, label), run, {
      class: isSeldom ? undefined : "quiet small",
      icon,
      disabled: isDisabled,
      title: icon && label,
      "aria-label": spoken,
      "data-action": sends,
    });
  const [usual, seldom] = [tools.filter(({ isSeldom }) => !isSeldom), tools.filter(({ isSeldom }) => isSeldom)];
  const more = seldom.length > 0 && menu(`More for ${subject}`, seldom.map(draw), "quiet small");
  return tools.length > 0 && h("div", "toolbar", usual.map(draw), more);
}
