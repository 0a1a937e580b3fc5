// Parts of a form that are seldom typed from nothing: they are picked from a list, or left out.

import { fill, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { plain } from "../lib/words.js";
import { step } from "./edits.js";

/** @import { Field, Json } from "../types.js" */

/** @param {string} label @param {Json[]} presets @param {(preset: Json) => unknown} pick */
export function presetButtons(label, presets, pick) {
  const buttons = presets.map((preset) => button(preset.name ?? preset.id, () => take(preset), { class: "small" }));
  const props = { class: "presets", role: "group", "aria-label": label };
  const node = h("div", props, h("span", { "aria-hidden": true }, `${label}:`), buttons);
  /** @type {typeof pick} */
  const take = step(node, label, pick);
  return buttons.length > 0 && node;
}

/**
 * A field that one click fills in, and that can then be edited.
 * @param {Json[]} presets @param {(value?: Json) => Field} make @param {Json} [value]
 * @returns {Field}
 */
export function picked(presets, make, value) {
  let inner = make(value);
  const place = h("div", {}, inner.node);
  const buttons = presetButtons("Common", presets, (preset) => {
    inner = make(preset);
    fill(place, inner.node);
    place.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return {
    node: h("div", "stack tight", buttons, place),
    read: () => inner.read(),
    blame: (path, detail) => inner.blame(path, detail),
  };
}

/**
 * A part that is there only while its box is ticked. Then it counts even if it is blank, as a plain attack is.
 * @param {string} legend @param {Field} inner @param {boolean} isOn @param {string} [hint]
 * @returns {Field}
 */
export function optional(legend, inner, isOn, hint) {
  const [box, fault] = [h("input", { type: "checkbox", checked: isOn }), h("p", "fault")];
  const name = h("legend", {}, h("label", { title: plain(hint) || undefined }, box, legend));
  return {
    node: h("fieldset", "optional", name, inner.node, fault),
    read: () => (box.checked ? (inner.read() ?? {}) : undefined),
    blame(path, detail) {
      if (!inner.blame(path, detail)) fault.textContent = detail;
      return true;
    },
  };
}
