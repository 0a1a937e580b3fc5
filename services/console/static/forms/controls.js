// One labelled control, with a place for its error.

import { classes, h, newId } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { plain, title } from "../lib/words.js";

/** @import { Field, Schema } from "../types.js" */

const LONGEST_LINE = 500;
const ID_PATTERN = "^[a-z0-9_-]";

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input
 * @param {() => unknown} read
 * @param {string} [hint]
 * @returns {Field}
 */
export function labelled(label, input, read, hint) {
  input.id = newId();
  const fault = h("p", { class: "fault", id: newId() });
  const help = hint ? h("p", { class: "hint", id: newId() }, plain(hint)) : null;
  input.setAttribute("aria-describedby", classes(fault.id, help?.id));
  const kind = input.type === "checkbox" ? "flag" : { number: "number", textarea: "long" }[input.type];
  return {
    node: h("div", classes("field", kind), h("label", { for: input.id }, label), input, help, fault),
    read,
    blame(_, detail) {
      fault.textContent = detail;
      input.ariaInvalid = "true";
      return true;
    },
  };
}

/**
 * A control for a flag, a choice, a number or text. Left at its default, it reads as undefined.
 * @param {string} label
 * @param {Schema & {orInteger?: boolean}} schema
 * @param {any} [value]
 * @returns {Field}
 */
export function control(label, schema, value) {
  if (schema.type === "boolean") {
    const box = h("input", { type: "checkbox", checked: Boolean(value ?? schema.default) });
    return labelled(label, box, () => (box.checked === schema.default ? undefined : box.checked), schema.description);
  }
  if (schema.enum) {
    /** @type {[string, string][]} */
    const options = schema.enum.map((option, index) => [option, schema.labels?.[index] ?? title(option)]);
    const list = select(
      schema.default === null ? [["", schema.blank ?? "—"], ...options] : options,
      value ?? schema.default,
    );
    return labelled(
      label,
      list,
      () => (list.value && list.value !== schema.default ? list.value : undefined),
      schema.description,
    );
  }
  if (Number(schema.maxLength) > LONGEST_LINE) {
    const area = h("textarea", { rows: 2 }, value);
    return labelled(label, area, () => area.value.trim() || undefined, schema.description);
  }
  const input = h("input", {
    type: schema.type === "integer" ? "number" : "text",
    value: Array.isArray(value) ? value.join(", ") : value,
    placeholder: String(schema.default ?? ""),
    autocomplete: "off",
  });
  const field = labelled(label, input, () => typed(input, schema), schema.description);
  // A lone example of what may stand for a number, such as dice, is nothing to choose from.
  const suggestions = schema.orInteger && schema.examples?.length === 1 ? undefined : schema.examples;
  if (suggestions) {
    const list = h("datalist", { id: newId() }, ...suggestions.map((value) => h("option", { value })));
    input.setAttribute("list", list.id);
    field.node.append(list);
  }
  if (schema.orInteger && !suggestions) field.node.classList.add("number");
  return field;
}

/** @param {HTMLInputElement} input @param {Schema & {orInteger?: boolean}} schema */
function typed(input, schema) {
  const text = input.value.trim();
  if (input.validity.badInput) return "?"; // The browser withholds what is not a number. The API then says what is due.
  if (!text) return undefined;
  if (schema.type === "array") return text.split(/\s*,\s*/).filter(Boolean);
  if (schema.type === "integer" || (schema.orInteger && /^[+-]?\d+$/.test(text))) return Number(text);
  return schema.pattern?.startsWith(ID_PATTERN) ? text.toLowerCase().replace(/\s+/g, "-") : text;
}
