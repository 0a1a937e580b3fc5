import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { reason } from "../lib/toast.js";
import { faultsOf } from "../shell/api.js";

/**
 * A place to drop a file, or to click and choose one. What is wrong with the file shows under it.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} take
 */
export function dropZone(label, take) {
  const faults = h("div", { role: "alert" });
  /** @param {File | undefined} file */
  const use = async (file) => {
    zone.classList.remove("over");
    if (!file || zone.ariaBusy) return;
    zone.ariaBusy = "true";
    fill(faults);
    await take(file).catch((error) => {
      const each = faultsOf(error).map(({ field, detail }) => `${field ? `${field}: ` : ""}${reason(detail)}`);
      fill(faults, ...(each.length ? each : [reason(error)]).map((text) => h("p", "fault", text)));
    });
    zone.ariaBusy = null;
    input.value = ""; // Or choosing the same file again, mended, would do nothing.
  };
  const input = h("input", { type: "file", class: "unseen" });
  input.addEventListener("change", () => use(input.files?.[0]));
  const zone = h("label", "drop", input, icon("upload"), label);
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    use(event.dataTransfer?.files[0]);
  });
  return h("div", "stack tight", zone, faults);
}
