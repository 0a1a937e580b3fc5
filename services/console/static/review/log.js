// The log, a page at a time. The address holds its filters, its page (`after`) and the record last opened (`at`).

import { fill, h } from "../lib/dom.js";
import { button, panel } from "../lib/widgets.js";
import { addressedPlace, addressedRecord, keepPlace } from "../shell/address.js";
import { loader } from "../shell/loader.js";
import { filterFields, filterQuery } from "./filters.js";
import { recordDetails } from "./record.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Json, LogRecord } from "../types.js" */

const PAGE = 100;

/** @param {Fight} fight @param {AbortSignal} signal */
export function logPanel(fight, signal) {
  const [list, foot] = [h("ol", "story log"), h("div", "foot")];
  let sought = addressedRecord(fight.view.seq);
  /** The `after` of each page up to the one shown. */
  let trail = startingTrail(sought, fight.view.seq);
  /** @type {Map<string, HTMLElement>} A record that has not changed keeps its element, and all that is open in it. */
  let items = new Map();

  /** @param {{records: LogRecord[], next: number | null}} page */
  const draw = ({ records, next }) => {
    items = new Map(
      records.map((record) => {
        const key = JSON.stringify(record);
        return [key, items.get(key) ?? h("li", {}, recordDetails(fight, record, record.seq === sought, signal))];
      }),
    );
    fill(list, [...items.values()]);
    fill(
      foot,
      !records.length && h("p", "empty", "No record matches."),
      trail.length > 1 && button("Earlier", () => turnTo(trail.slice(0, -1)), { icon: "back" }),
      next && button("Later", () => turnTo([...trail, next]), { icon: "forward" }),
      next && !filterQuery().length && button("Latest", () => turnTo(wholeTrail(fight.view.seq))),
    );
    if (sought) list.querySelector("details[open]")?.scrollIntoView({ block: "center" });
    sought = null;
  };
  const read = () => findPage(fight, filterQuery(), trail[trail.length - 1], signal);
  const { status, reload } = loader({ signal, read, draw, follows: fight, waiting: "Reading the log…" });

  /** @param {number[]} to @param {Json} [changes] To the filters. */
  const turnTo = async (to, changes) => {
    trail = to;
    keepPlace({ ...changes, after: to.at(-1) || null, at: null });
    await reload();
    filters.scrollIntoView({ block: "nearest" });
  };
  const filters = filterFields(fight, signal, (values) => turnTo([0], values));
  keepPlace({});
  return panel("Log", null, filters, status, list, foot);
}

/**
 * Where filtered pages began is not in the address, so from one of those Earlier goes back to the first.
 * @param {number | null} sought
 * @param {number} head
 */
function startingTrail(sought, head) {
  const after = Math.max(0, Math.trunc(Number(addressedPlace().after)) || 0);
  if (filterQuery().length) return after ? [0, after] : [0];
  return wholeTrail(sought ?? Math.min(after + 1, head));
}

/** @param {number} last */
const wholeTrail = (last) => Array.from({ length: Math.ceil(last / PAGE) }, (_, page) => page * PAGE);

/** @param {Fight} fight @param {[string, string][]} filters @param {number} after @param {AbortSignal} signal */
async function findPage(fight, filters, after, signal) {
  /** @type {{after: number, records: LogRecord[], next: number | null}} */
  const found = { after, records: [], next: after };
  while (found.next !== null && found.records.length < PAGE) {
    const query = { after: found.next, limit: PAGE - found.records.length };
    const { records, next } = await fight.api.get(`/log?${new URLSearchParams(filters)}`, {
      query,
      signal,
      retries: 0,
    });
    found.records.push(...records);
    found.next = next;
  }
  return found;
}
