// One record, which opens to its author, its dice and its arithmetic.

import { recordTools } from "../fight/record-tools.js";
import { told } from "../fight/told.js";
import { fill, h } from "../lib/dom.js";
import { counted, title, when, words } from "../lib/words.js";
import { addressedRecord, keepPlace, recordAddress } from "../shell/address.js";
import { loader } from "../shell/loader.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Fight } from "../fight/fight.js" */
/** @import { Json, LogRecord } from "../types.js" */

/** How many of the records that a rewind undid or restored are listed. */
const LISTED = 20;

/** @param {Json} by */
export const authorOf = ({ seat, role, label }) =>
  label ?? { admin: "the owner", clock: "the clock" }[String(seat)] ?? `${words(role)} ${seat}`;

/** @param {Fight} fight @param {LogRecord} record @param {boolean} open @param {AbortSignal} signal */
export function recordDetails(fight, record, open, signal) {
  const { seq } = record;
  const furnish = () => {
    if (!node.open || node.children.length > 1) return;
    const list = h("dl", "facts");
    const draw = (/** @type {Json} */ details) => fill(list, facts(fight, details));
    node.append(
      loader({ signal, read: () => readDetails(fight, seq, signal), draw }).status,
      list,
      recordTools(fight, record) || "",
    );
  };
  // The click comes before the toggle, and unlike the toggle it is never the page's own doing.
  const onclick = () => {
    if (!node.open || addressedRecord(fight.view.seq) === seq) keepPlace({ at: node.open ? null : seq });
  };
  const id = `record-${seq}`;
  const summary = h("summary", { "data-key": `${id} summary`, onclick }, told(record));
  const node = h("details", { id, "data-key": id, open, ontoggle: furnish }, summary);
  return node;
}

/** @param {Fight} fight @param {number} seq @param {AbortSignal} signal */
async function readDetails(fight, seq, signal) {
  const details = await fight.api.get(`/log/${seq}`, { signal, retries: 0 });
  const { undid = [], restored = [] } = details.record;
  /** @type {LogRecord[]} */
  const rewound = [];
  for (const each of [...undid.slice(0, LISTED), ...restored.slice(0, LISTED)])
    rewound.push(...(await fight.records.between(each, each)));
  return { ...details, rewound };
}

/** @param {Fight} fight @param {Json} details */
function facts(fight, { record, declared, dice, arithmetic, rewound }) {
  const { seq, hash, by, time, action, amendment, undid = [], restored = [] } = record;
  /** @param {string} name @param {Child[]} lines */
  const fact = (name, lines) =>
    lines.some(Boolean) && [h("dt", {}, name), h("dd", {}, ...lines.map((line) => line && h("div", {}, line)))];
  const link = (/** @type {number} */ to, text = `record ${to}`) =>
    h("a", { href: recordAddress(fight.id, "review", to) }, text);
  /** @param {number[]} seqs */
  const listing = (seqs) => [
    ...rewound
      .filter((/** @type {LogRecord} */ each) => seqs.includes(each.seq) && each.text)
      .map((/** @type {LogRecord} */ each) => [link(each.seq, `Record ${each.seq}`), `: ${each.text}`]),
    seqs.length > LISTED && `and ${counted(seqs.length - LISTED, "more record")}`,
  ];
  /** @param {Json} details */
  const origin = ({ roll, used, given }) => {
    if (given?.seq === seq) return used ? "" : ", set aside until it is needed";
    if (given) return [`, given by ${authorOf(given.by)} with `, link(given.seq)];
    return ["server", "simulated"].includes(roll.source) ? "" : ", given with an earlier record";
  };
  /** @param {Json} amendment */
  const amended = ({ seq: marker, by, carried_from: from, replaces }) =>
    [
      from ? ["Carried from ", link(from)] : replaces ? ["In place of ", link(replaces)] : "Added",
      [` by ${authorOf(by)}, with `, link(marker)],
    ].flat();
  const toTimeline = { href: recordAddress(fight.id, "timeline", seq), onclick: () => keepPlace({ at: seq }) };
  return [
    fact("Author", [by && `${authorOf(by)}, ${when(time)}`]),
    fact("Action", [action?.type && h("b", {}, title(action.type)), ...declared]),
    fact("Correction", [amendment && amended(amendment)]),
    fact("Undid", listing(undid)),
    fact("Restored", listing(restored)),
    fact(
      "Dice",
      dice.map((/** @type {Json} */ each) => diceLine(each, origin(each))),
    ),
    fact("Arithmetic", arithmetic.map(sumLine)),
    fact("Hash", [h("code", {}, hash), h("a", toTimeline, "See the fight at this record")]),
  ];
}

/** @param {Json} details @param {Child} origin */
function diceLine({ whose, roll: { purpose, formula, faces, total, source } }, origin) {
  const shown = faces.map((/** @type {number} */ face) =>
    h("span", "die", formula.includes("dF") ? ("−0+"[face + 1] ?? face) : face),
  );
  const what = `${whose}, ${words(purpose)} `;
  return [
    what,
    ...(faces.length ? shown : [`a sum of ${total}`]),
    h("span", "muted", ` ${formula}, ${source}`, origin),
  ];
}

/** @param {Json} sum */
const sumLine = ({ whose, what, working, total }) => [
  h("span", "muted", whose && `${whose}, `, `${what}: `),
  working && `${working} = `,
  h("b", {}, total),
];
