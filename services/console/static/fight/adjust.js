// The GM's change to one combatant. Only what was touched is sent, so a blow that lands meanwhile still counts.

import { control, labelled } from "../forms/controls.js";
import { field, grid } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { sheetField } from "../forms/sheet.js";
import { h } from "../lib/dom.js";
import { title } from "../lib/words.js";

/** @import { Combatant, Field, Json, System } from "../types.js" */

/** @param {import("./fight.js").Fight} fight @param {string} actor */
export function adjustDialog(fight, actor) {
  const combatant = fight.state.combatants[actor];
  const tracks = trackFields(fight.system, combatant);
  const sheet = sheetField(fight.system, combatant.sheet, { editing: true, open: true });
  const note = control("Note", { type: "string" });
  const sheetBefore = sheet.read();
  /** @type {Field} */
  const body = {
    node: h(
      "div",
      "stack",
      grid(Object.values(tracks)),
      note.node,
      h("details", {}, h("summary", {}, "Sheet"), sheet.node),
    ),
    read() {
      const asked = (/** @type {string} */ verb) =>
        Object.fromEntries(
          Object.entries(tracks).flatMap(([name, track]) => (verb in track.read() ? [[name, track.read()[verb]]] : [])),
        );
      return {
        set: { ...asked("set"), ...sheetChanges(sheetBefore, sheet.read()) },
        add: asked("add"),
        note: note.read(),
      };
    },
    blame([verb, name, ...rest], detail) {
      if (verb === "note") return note.blame([], detail);
      const touched = Object.hasOwn(tracks, name) && verb in tracks[name].read();
      return touched ? tracks[name].blame([], detail) : sheet.blame([name, ...rest], detail);
    },
  };
  const send = async (/** @type {Json} */ change) => {
    if (!Object.keys({ ...change.set, ...change.add }).length) throw new Error("Nothing has been changed.");
    return fight.act({ type: "adjust", actor, ...change });
  };
  ask(`Adjust ${combatant.name}`, body, "Adjust", send, {
    intro: "+5 adds, -5 takes away, and =5 sets.",
  });
}

/**
 * @param {System} system
 * @param {Combatant} combatant
 * @returns {Record<string, Field>} Each reads as `{set}`, `{add}` or `{}`.
 */
function trackFields(system, combatant) {
  const fields = Object.entries(system.adjustable).map(([name, schema]) => {
    const now = combatant[name];
    if (schema.type === "integer") return [name, numberField(name, now)];
    const inner = field(name, schema, now, { defs: {} });
    return [name, { ...inner, read: () => ((inner.read() ?? null) === now ? {} : { set: inner.read() ?? null }) }];
  });
  return Object.fromEntries(fields);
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
