// Building the page. A string only ever becomes a text node or an attribute's value, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/** @typedef {{[name: `on${string}`]: ((event: any) => unknown) | undefined} & Record<string, unknown>} Props */

/**
 * An element. In `props`, `onclick` is a listener, `--name` is a CSS variable, and all else is an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} [props] A string is the class.
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  return furnish(document.createElement(tag), props, children);
}

/**
 * As `h`, for a drawing.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} [props]
 * @param {...Child} children
 */
export function svg(tag, props = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Replaces an element's children. One with a `data-key` hands its focus to its successor, and an open
 * `details` with one stays open.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const opened = new Set([...parent.querySelectorAll("details[data-key][open]")].map(keyOf));
  arrange(parent, nodes(children));
  if (opened.size)
    for (const details of parent.querySelectorAll("details")) details.open ||= opened.has(keyOf(details));
  if (!focused || focused === document.activeElement) return;
  if (focused instanceof HTMLElement && focused.isConnected) focused.focus({ preventScroll: true });
  else focusOn(parent, keyOf(focused));
}

/** @param {Element} element */
const keyOf = (element) => element.getAttribute("data-key") ?? "";

/** @param {Element} within @param {string} key */
export function focusOn(within, key) {
  const found = within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (found instanceof HTMLElement) found.focus({ preventScroll: true });
}

/**
 * Calls `draw` once the element has a width, and whenever that changes.
 * @param {Element} element
 * @param {() => void} draw
 */
export function onResize(element, draw) {
  let width = 0;
  new ResizeObserver(() => {
    if (element.clientWidth && element.clientWidth !== width) requestAnimationFrame(draw);
    width = element.clientWidth;
  }).observe(element);
}

/**
 * Scrolls a box, and never the page, until one of its parts shows.
 * @param {Element} box
 * @param {Element | null} part
 */
export function keepInView(box, part) {
  if (!part) return;
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
}

let lastId = 0;
export const newId = () => `n${++lastId}`;

/** @param {...unknown} names The class is made of those that are strings. */
export const classes = (...names) => names.filter((name) => name && typeof name === "string").join(" ");

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props | string} props
 * @param {Child[]} children
 */
function furnish(element, props, children) {
  for (const [name, value] of Object.entries(typeof props === "string" ? { class: props } : props)) {
    if (value === undefined || value === null) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Element} parent @param {Node[]} wanted Those in place are left alone, with their layout and selection. */
function arrange(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}
