// What has been typed or added in a dialog and not sent. After a reload, opening the same dialog puts it back.

import { toast } from "../lib/toast.js";
import { kept } from "../writes/kept.js";

/** @typedef {HTMLInputElement} Control A select or a text area has the same `labels` and `value`. */

/** @typedef {[name: string, value: any, isStep?: true]} Edit */

const CONTROLS = ":is(input:not([type=file]), select, textarea):not(.picker *)";

/** @param {HTMLDialogElement} dialog @param {string} heading */
export function keepEdits(dialog, heading) {
  const stored = kept(`edits:${location.hash.split("?")[0]}:${heading}`);
  /** @type {Edit[]} In the order of making, since one can bring on further controls, or renumber them. */
  const edits = stored.read() ?? [];
  let isPuttingBack = false;
  // By then the caller has wired up whatever listens to the controls.
  queueMicrotask(() => {
    isPuttingBack = true;
    const lost = edits.filter(([name, value, isStep]) =>
      isStep ? !takeAgain(stepsIn(dialog).get(name), value) : !putBack(controlsIn(dialog).get(name), value),
    );
    isPuttingBack = false;
    if (lost.length) toast("Some of what you had typed could not be put back. Check the form.", "warning");
  });
  const save = () => stored.write(edits);
  dialog.addEventListener("input", ({ target }) => {
    const [name, control] = [...controlsIn(dialog)].find(([, each]) => each === target) ?? [];
    if (isPuttingBack || !name || !control) return;
    const last = edits.findLastIndex(([each, , isStep]) => isStep || each === name);
    if (last >= 0 && !edits[last][2]) edits.splice(last, 1);
    edits.push([name, isTicked(control) ? control.checked : control.value]);
    save();
  });
  dialog.addEventListener("step", (event) => {
    const [name] = [...stepsIn(dialog)].find(([, each]) => each === event.target) ?? [];
    if (!name) return;
    edits.push([name, /** @type {CustomEvent} */ (event).detail, true]);
    save();
  });
  dialog.addEventListener("close", stored.remove);
  return { save, forget: stored.remove };
}

/**
 * An edit that is not typed, such as adding a row. A dialog keeps each one, and takes it again after a reload.
 * @template Value Plain data.
 * @param {HTMLElement} node Stands for this step, and no other. @param {string} label
 * @param {(value: Value) => unknown} take
 * @returns {(value: Value) => unknown} Call this in place of `take`.
 */
export function step(node, label, take) {
  node.dataset.step = label;
  node.addEventListener("stepagain", (event) => take(/** @type {CustomEvent} */ (event).detail));
  return (detail) => {
    node.dispatchEvent(new CustomEvent("step", { bubbles: true, detail }));
    return take(detail);
  };
}

/** @param {Element} dialog */
function controlsIn(dialog) {
  /** @type {NodeListOf<Control>} */
  const controls = dialog.querySelectorAll(CONTROLS);
  return byLabel(controls, (control) => control.labels?.[0]?.textContent ?? control.ariaLabel);
}

/** @param {Element} dialog */
const stepsIn = (dialog) => byLabel(dialog.querySelectorAll("[data-step]"), (node) => node.getAttribute("data-step"));

/**
 * @template {Element} Part @param {Iterable<Part>} parts @param {(part: Part) => string | null} labelOf
 * @returns {Map<string, Part>} Numbered, since labels repeat.
 */
function byLabel(parts, labelOf) {
  const [named, seen] = [new Map(), new Map()];
  for (const part of parts) {
    const label = labelOf(part);
    seen.set(label, (seen.get(label) ?? 0) + 1);
    named.set(`${seen.get(label)} ${label}`, part);
  }
  return named;
}

/** @param {Element | undefined} node @param {unknown} detail */
function takeAgain(node, detail) {
  if (!node) return false;
  unfold(node);
  return node.dispatchEvent(new CustomEvent("stepagain", { detail }));
}

/** @param {Element} node */
function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/** @param {Control} control */
const isTicked = (control) => control.type === "checkbox" || control.type === "radio";

/** @param {Control | undefined} control @param {string | boolean} value */
function putBack(control, value) {
  if (!control) return false;
  if (typeof value === "boolean") control.checked = value;
  else control.value = value;
  unfold(control);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return typeof value === "boolean" || control.value === value; // A list may have lost that choice.
}
