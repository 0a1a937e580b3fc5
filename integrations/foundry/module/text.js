// Text from people stays text.

const WORD_JOINER = "\u2060";

/**
 * For a message's content or flavor, or a notification. Escaping is not enough: Foundry goes on to act on `[[/r 1d20]]`,
 * `@UUID[...]` and web addresses in the text, so an invisible character breaks them up.
 * @param {string} text
 */
export function asText(text) {
  return foundry.utils.escapeHTML(text.replace(/\[|(?<=:\/)\/|(?<=www)\./gi, `${WORD_JOINER}$&`));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}

/** @param {Partial<HTMLSelectElement>} properties @param {string[][]} options Each is a value and its label. */
export function select(properties, options, chosen = "") {
  const nodes = options.map(([value, label]) => new Option(label, value, value === chosen, value === chosen));
  return element("select", properties, ...nodes);
}

/** @param {string} name */
export const words = (name) => name.replaceAll("_", " ");

/** @param {unknown} cause An error, or a sentence. */
export function warn(cause) {
  ui.notifications.warn(asText(`Fracas: ${cause instanceof Error ? cause.message : cause}`));
}
