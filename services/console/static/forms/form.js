// Sending a form, and putting each of the API's complaints beside its field.

import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { reason } from "../lib/toast.js";
import { plain } from "../lib/words.js";
import { faultsOf } from "../shell/api.js";
import { keepEdits } from "./edits.js";

/** @import { Field, Json } from "../types.js" */

/**
 * @param {Field} body
 * @param {string} verb The label of its button.
 * @param {(value: Json) => Promise<unknown>} send
 * @param {string} [tone]
 */
export function form(body, verb, send, tone = "primary") {
  const summary = h("p", { class: "fault", role: "alert" });
  const submit = h("button", { type: "submit", class: tone }, verb);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    clearFaults(node);
    await send(body.read() ?? {}).catch((error) => {
      summary.textContent = showFaults(body, error);
    });
    submit.ariaBusy = null;
  };
  const node = h("form", { novalidate: true, onsubmit }, body.node, h("footer", {}, summary, submit));
  return node;
}

/**
 * A form in a dialog, which closes once it has been accepted.
 * @param {string} heading
 * @param {Field} body
 * @param {string} verb
 * @param {(value: Json) => Promise<unknown>} send
 * @param {{intro?: string, tone?: string, isDraft?: boolean}} [options] The fight's draft keeps its own edits.
 */
export function ask(heading, body, verb, send, { intro, tone, isDraft } = {}) {
  const sendAndClose = async (/** @type {Json} */ value) => {
    edits?.forget(); // The sender keeps it from here, and a second copy could be sent twice.
    await send(value).catch((error) => {
      if (opened.open) edits?.save();
      throw error;
    });
    opened.close();
  };
  const opened = dialog(heading, intro && h("p", "intro", intro), form(body, verb, sendAndClose, tone));
  const edits = isDraft ? null : keepEdits(opened, heading);
  return opened;
}

/** @param {Element} node */
export function clearFaults(node) {
  for (const fault of node.querySelectorAll(".fault")) fault.textContent = "";
  for (const input of node.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
}

/** @param {Field} body @param {unknown} error @returns {string} What no field could take. */
export function showFaults(body, error) {
  const faults = faultsOf(error);
  const homeless = faults.filter(({ field, detail }) => !body.blame(field.split("."), plain(detail)));
  for (const details of body.node.querySelectorAll("details")) {
    details.open ||= Boolean(details.querySelector(".fault:not(:empty)"));
  }
  /** @type {HTMLElement | null} */ (body.node.querySelector("[aria-invalid]"))?.focus();
  return faults.length && !homeless.length ? "" : reason(error);
}
