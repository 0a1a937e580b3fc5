// Taking a file, whether it is chosen or dropped anywhere on the page.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { reason, toast } from "../lib/toast.js";
import { faultsOf } from "../shell/api.js";

const TRANSCRIPT = /^"?seq"?[,;\t]"?time\b|^Encounter \w+\. Times are in/m;

/**
 * What is wrong with the file shows under the zone.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} takeRoster
 * @param {{takeExport?: (file: File) => Promise<unknown>, brought?: File | null}} [options] `brought` is taken at once.
 */
export function dropZone(label, takeRoster, { takeExport = refuseExport, brought } = {}) {
  const faults = h("div", { role: "alert" });
  /** @param {File} file An export is told from a roster by its first record, which has no record before it. */
  const take = async (file) => {
    const opening = await file.slice(0, 2 ** 21).text();
    const isExport = /^\s*\{/.test(opening) && /"prev"\s*:\s*null/.test(opening);
    if (isExport || /\.(jsonl|ndjson)$/i.test(file.name)) return takeExport(file);
    if (!TRANSCRIPT.test(opening.slice(0, 2000))) return takeRoster(file);
    throw new Error(`${file.name} is a fight’s log for reading. To import the fight, use its JSON Lines export.`);
  };
  /** @param {File | null | undefined} file */
  const use = async (file) => {
    if (!file || zone.ariaBusy) return;
    zone.ariaBusy = "true";
    fill(faults);
    await take(file).catch((error) => {
      fill(faults, remarks(faultsOf(error).length ? faultsOf(error) : [{ field: "", detail: reason(error) }], "fault"));
      faults.scrollIntoView({ block: "nearest" });
    });
    zone.ariaBusy = null;
    input.value = ""; // Or choosing the same file again, mended, would do nothing.
  };
  const input = h("input", { type: "file", class: "unseen" });
  input.addEventListener("change", () => use(input.files?.[0]));
  const zone = h("label", "drop", input, icon("upload"), label);
  use(brought);
  return h("div", "stack tight", zone, faults);
}

/** @param {{field: string, detail: string}[]} found What is amiss in a file, a line each. @param {string} tone */
export const remarks = (found, tone) =>
  found.map(({ field, detail }) => h("p", tone, field && [h("b", {}, `${field}:`), " "], reason(detail)));

/** @param {File} file */
async function refuseExport({ name }) {
  throw new Error(`${name} is a whole fight, not a roster. Drop it on the first page to import it.`);
}

/** @param {DragEvent} event A file goes to the zone in front. Left to itself, the browser would open it over the page. */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const zone = (document.querySelector("dialog[open]") ?? document).querySelector(".drop");
  zone?.classList.toggle("over", event.type === "dragover");
  if (event.type !== "drop") return;
  const input = zone?.querySelector("input");
  if (!input) return toast("Nothing here takes a file. Drop it on the first page, or on Join.", "warning");
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change"));
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
