// A change to one combatant. Only what was touched is read, so a blow that lands meanwhile still counts.

import { h } from "../lib/dom.js";
import { title } from "../lib/words.js";
import { labelled } from "./controls.js";
import { field, grid } from "./fields.js";
import { resolved } from "./schema.js";
import { sheetField } from "./sheet.js";
import { sidePicker, sidesOf } from "./sides.js";

/** @import { Combatant, Field, Json, State, System } from "../types.js" */

export const ADJUSTING_HINT = "+5 adds, -5 takes away, and =5 sets.";

/** @param {System} system @param {State} state @param {string} id @returns {Field} Reads as `{set, add}`, if touched. */
export function adjustmentField(system, state, id) {
  const combatant = state.combatants[id];
  const tracks = trackFields(system, combatant);
  const sheet = sheetField(system, combatant.sheet, { editing: true, side: sidePicker(sidesOf(state)) });
  const sheetBefore = sheet.read();
  const asked = (/** @type {string} */ verb) =>
    Object.fromEntries(
      Object.entries(tracks).flatMap(([name, track]) => (verb in track.read() ? [[name, track.read()[verb]]] : [])),
    );
  return {
    node: h("div", "stack", grid(Object.values(tracks)), h("details", {}, h("summary", {}, "Sheet"), sheet.node)),
    read() {
      const [set, add] = [{ ...asked("set"), ...sheetChanges(sheetBefore, sheet.read()) }, asked("add")];
      return Object.keys({ ...set, ...add }).length ? { set, add } : undefined;
    },
    blame([verb, ...path], detail) {
      const name = path.join(".");
      const touched = Object.hasOwn(tracks, name) && verb in tracks[name].read();
      return touched ? tracks[name].blame([], detail) : sheet.blame(path, detail);
    },
  };
}

/**
 * @param {System} system
 * @param {Combatant} combatant
 * @returns {Record<string, Field>} Each reads as `{set}`, `{add}` or `{}`.
 */
function trackFields(system, combatant) {
  const fields = Object.entries(system.adjustable).flatMap(([name, schema]) => {
    const now = combatant[name];
    if (now === null && system.tracks.includes(name)) return []; // It comes with something on the sheet, such as armor.
    if (resolved(schema, {}).type === "integer") return [[name, numberField(name, now)]];
    const inner = field(name, schema, now, { defs: {} });
    return [[name, { ...inner, read: () => ((inner.read() ?? null) === now ? {} : { set: inner.read() ?? null }) }]];
  });
  const pools = Object.entries(combatant.pools ?? {}).map(([name, now]) => [`pools.${name}`, numberField(name, now)]);
  return Object.fromEntries([...fields, ...pools]);
}

/** @param {string} name @param {number | null} now */
function numberField(name, now) {
  const input = h("input", { type: "text", autocomplete: "off", placeholder: now ?? "none" });
  const made = labelled(title(name), input, () => {
    const text = input.value.replace(/\s/g, "").replace(/[−–]/g, "-");
    if (/^[+-]\d+$/.test(text)) return { add: Number(text) };
    return text ? { set: /^=?[+-]?\d+$/.test(text) ? Number(text.replace("=", "")) : text } : {};
  });
  made.node.classList.add("number");
  return made;
}

/** @param {Json} before @param {Json} after */
function sheetChanges(before, after) {
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]),
  );
  return Object.fromEntries(changed.map((name) => [`sheet.${name}`, after[name] ?? null]));
}
