// What has been typed in a dialog and not sent. After a reload, opening the same dialog puts it back.

import { toast } from "../lib/toast.js";
import { kept } from "../writes/kept.js";

/** @typedef {HTMLInputElement} Control A select or a text area has the same `labels` and `value`. */

/** @param {HTMLDialogElement} dialog @param {string} heading */
export function keepEdits(dialog, heading) {
  const stored = kept(`edits:${location.hash.split("?")[0]}:${heading}`);
  /** @type {Map<string, string | boolean>} In the order of typing, since one choice can bring on further controls. */
  const edits = new Map(stored.read());
  // By then the caller has wired up whatever listens to the controls.
  queueMicrotask(() => {
    const lost = [...edits].filter(([name, value]) => !putBack(controlsIn(dialog).get(name), value));
    if (lost.length) toast("Some of what you had typed could not be put back. Check the form.", "warning");
  });
  const save = () => stored.write([...edits]);
  dialog.addEventListener("input", ({ target }) => {
    const [name, control] = [...controlsIn(dialog)].find(([, each]) => each === target) ?? [];
    if (!name || !control) return;
    edits.delete(name);
    edits.set(name, isTicked(control) ? control.checked : control.value);
    save();
  });
  dialog.addEventListener("close", stored.remove);
  return { save, forget: stored.remove };
}

/** @param {Element} dialog @returns {Map<string, Control>} By label, numbered where labels repeat. */
function controlsIn(dialog) {
  /** @type {NodeListOf<Control>} */
  const controls = dialog.querySelectorAll("input:not([type=file]), select, textarea");
  const [named, seen] = [new Map(), new Map()];
  for (const control of controls) {
    const label = control.labels?.[0]?.textContent ?? control.ariaLabel;
    seen.set(label, (seen.get(label) ?? 0) + 1);
    named.set(`${seen.get(label)} ${label}`, control);
  }
  return named;
}

/** @param {Control} control */
const isTicked = (control) => control.type === "checkbox" || control.type === "radio";

/** @param {Control | undefined} control @param {string | boolean} value */
function putBack(control, value) {
  if (!control) return false;
  if (typeof value === "boolean") control.checked = value;
  else control.value = value;
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return typeof value === "boolean" || control.value === value; // A list may have lost that choice.
}
