// A new fight, from a form that is built on its system's schemas.

import { control } from "../forms/controls.js";
import { group, properties, repeated } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { sheetField } from "../forms/sheet.js";
import { fill, h } from "../lib/dom.js";
import { reason } from "../lib/toast.js";
import { button, download, panel } from "../lib/widgets.js";
import { session, systemNamed } from "../shell/api.js";
import { dropZone } from "./drop.js";

/** @import { Field, Json, System } from "../types.js" */

const DICE = {
  mixed: "Type yours, or let Fracas roll",
  server: "Fracas rolls everything",
  table: "The table rolls everything",
};

/** @type {Record<string, number>} */
const DEADLINES = { "A minute": 60, "An hour": 3600, "A day": 86_400, "Three days": 259_200, "A week": 604_800 };

/** @type {File | null} A roster that was dropped on the first page. */
let brought = null;

/** @param {File} roster */
export function beginWith(roster) {
  brought = roster;
  location.hash = "#/new";
}

/** @param {{id: string}} view */
export function openFight({ id }) {
  location.hash = `#/fights/${id}`;
}

export function newFightPage() {
  const { api, systems } = session();
  const roster = brought;
  brought = null;
  // A roster does not say which system it is for, so the choice is left open until it is made.
  const choice = { enum: systems.map(({ name }) => name), labels: systems.map(({ title }) => title) };
  const basics = {
    name: control("Name of the fight", { type: "string" }),
    system: control("System", { ...choice, default: roster ? null : undefined }),
    dice: control("Dice", { enum: Object.keys(DICE), labels: Object.values(DICE) }),
    deadline: deadlineField(),
  };
  /** @type {Record<string, Field>} */
  const parts = { ...basics };
  const place = h("div", "stack", roster && h("p", "empty", `Choose the system that ${roster.name} is for.`));
  /** @type {Map<string, ReturnType<typeof systemParts>>} What was typed for one system survives a look at another. */
  const drafts = new Map();
  const draw = () => {
    const name = basics.system.read();
    if (!name) return;
    const draft = drafts.get(name) ?? systemParts(systemNamed(name), roster);
    drafts.set(name, draft);
    Object.assign(parts, draft.fields);
    fill(place, draft.node);
  };
  basics.system.node.addEventListener("change", draw);
  draw();
  const body = group(parts, h("div", "stack", h("div", "panel padded basics", group(basics).node), place));
  const create = (/** @type {Json} */ fight) => api.post("/encounters", fight).then(openFight);
  return h("main", "home", h("div", "stack", h("h1", {}, "New fight"), form(body, "Create the fight", create)));
}

/** @returns {Field} For play by post: how long someone has to defend before the clock answers for them. */
function deadlineField() {
  const labels = Object.keys(DEADLINES);
  const field = control("Time to defend", { enum: labels, labels, default: null, blank: "No limit" });
  return { ...field, read: () => DEADLINES[field.read()] };
}

/** @param {System} system @param {File | null} roster */
function systemParts(system, roster) {
  const { api } = session();
  const path = `/systems/${system.name}/roster`;
  const sheets = repeated("combatant", (sheet) => sheetField(system, sheet), roster ? [] : [{}, {}]);
  const options = group(properties(system.options, null, { defs: system.options.$defs ?? {} }));
  const trouble = h("p", "fault");
  /** @param {File} file */
  const read = async (file) => {
    const { combatants } = await api.post(path, file);
    fill(trouble);
    for (const blank of sheets.rows.filter((row) => !row.read())) sheets.remove(blank);
    for (const sheet of combatants) sheets.add(sheet);
  };
  if (roster) read(roster).catch((error) => fill(trouble, `${roster.name}: ${reason(error)}`));
  const saveTemplate = () => api.download(path).then((file) => download(file.name, file));
  const template = button("Roster template", saveTemplate, { icon: "download", class: "quiet small" });
  const node = [
    panel(
      "Combatants",
      template,
      h("div", "padded stack roster", sheets.node, dropZone("Add from a roster", read), trouble),
    ),
    h("details", "panel padded rulings", h("summary", {}, "House rules"), options.node),
  ];
  return { node, fields: { combatants: sheets, options } };
}
