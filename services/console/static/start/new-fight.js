// A new fight, from a form that is built on its system's schemas.

import { control } from "../forms/controls.js";
import { deadlineFields } from "../forms/deadlines.js";
import { group, properties } from "../forms/fields.js";
import { ask, form } from "../forms/form.js";
import { sheetPicker } from "../forms/saved-sheets.js";
import { fill, h } from "../lib/dom.js";
import { button, download, panel } from "../lib/widgets.js";
import { session, systemNamed } from "../shell/api.js";
import { kept } from "../writes/kept.js";
import { resume, send } from "../writes/send.js";
import { combatantsField } from "./combatants.js";
import { dropZone, remarks } from "./drop.js";

/** @import { Field, Json, System } from "../types.js" */

const DRAFT = "new fight";
const DICE = {
  mixed: "Type yours, or let Fracas roll",
  server: "Fracas rolls everything",
  table: "The table rolls everything",
};

/** @type {File | null} A roster that was dropped on the first page. */
let brought = null;

/** @param {File} roster */
export async function beginWith(roster) {
  brought = roster;
  location.hash = "#/new";
}

/** @param {{id: string}} view */
export function openFight({ id }) {
  location.hash = `#/fights/${id}`;
}

export function newFightPage() {
  const [page, draft] = [h("div", "stack"), kept(DRAFT)];
  const clear = async () => {
    draft.remove();
    fill(page, heading, fightForm(draft, null));
  };
  const intro = "All that you have entered here is thrown away.";
  const startOver = () => ask("Start over", group({}), "Clear the form", clear, { intro, tone: "danger" });
  const heading = h("header", {}, h("h1", {}, "New fight"), button("Start over", startOver, { class: "quiet" }));
  fill(page, heading, fightForm(draft, brought));
  brought = null;
  resume(session().api, "/encounters")?.then(openFight);
  return h("main", "home", page);
}

/** @param {ReturnType<typeof kept>} draft @param {File | null} roster */
function fightForm(draft, roster) {
  const { api, systems } = session();
  const begun = draft.read() ?? {};
  // A roster does not say which system it is for, so the choice is left open until it is made.
  const choice = { enum: systems.map(({ name }) => name), labels: systems.map(({ title }) => title) };
  const basics = {
    name: control("Name of the fight", { type: "string" }, begun.name),
    system: roster ? control("System", { ...choice, default: null }) : control("System", choice, begun.system),
    dice: control("Dice", { enum: Object.keys(DICE), labels: Object.values(DICE) }, begun.dice),
    ...deadlineFields(begun),
  };
  /** @type {Record<string, Field>} */
  const parts = { ...basics };
  const place = h("div", "stack", roster && h("p", "empty", `Choose the system that ${roster.name} is for.`));
  /** @type {Map<string, ReturnType<typeof systemParts>>} What was typed for one system survives a look at another. */
  const bySystem = new Map();
  const keep = () => {
    const typed = [...bySystem].map(([name, own]) => [name, own.asTyped()]);
    const values = Object.entries(basics).map(([name, field]) => [name, field.read()]);
    draft.write({ ...Object.fromEntries(values), systems: { ...begun.systems, ...Object.fromEntries(typed) } });
  };
  const draw = () => {
    const name = basics.system.read();
    if (!name) return;
    const own = bySystem.get(name) ?? systemParts(systemNamed(name), begun.systems?.[name] ?? {}, roster, keep);
    bySystem.set(name, own);
    Object.assign(parts, own.fields);
    fill(place, own.node);
  };
  basics.system.node.addEventListener("change", draw);
  const body = group(parts, h("div", "stack", h("div", "panel padded basics", group(basics).node), place));
  draw();
  for (const type of ["input", "change", "click"]) body.node.addEventListener(type, keep);
  // Enter is pressed by habit after a name, long before the fight is ready.
  body.node.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  return form(body, "Create the fight", (fight) => send(api, "/encounters", fight, { draft: DRAFT }).then(openFight));
}

/** @param {System} system @param {Json} begun @param {File | null} roster @param {() => void} keep */
function systemParts(system, begun, roster, keep) {
  const { api } = session();
  const path = `/systems/${system.name}/roster`;
  const combatants = combatantsField(system, begun.combatants);
  const options = group(properties(system.options, begun.options, { defs: system.options.$defs ?? {} }));
  const warnings = begun.warnings ?? [];
  const cautions = h("div", { role: "status" }, remarks(warnings, "caution"));
  /** @param {File} file Reading it stores nothing, so it needs no `send`. */
  const read = async (file) => {
    const answer = await api.post(path, file);
    combatants.addAll(answer.combatants);
    warnings.push(...answer.warnings);
    fill(cautions, remarks(warnings, "caution"));
    keep();
  };
  const saveTemplate = () => api.download(path).then((file) => download(file.name, file));
  const template = button("Roster template", saveTemplate, { icon: "download", class: "quiet small" });
  const zone = dropZone("Add from a roster", read, { brought: roster });
  const picker = sheetPicker(system, (sheet) => {
    combatants.addAll([sheet]);
    keep();
  });
  const node = [
    panel("Combatants", template, h("div", "padded stack roster", combatants.node, picker, cautions, zone)),
    h("details", "panel padded rulings", h("summary", {}, "House rules"), options.node),
  ];
  const asTyped = () => ({ combatants: combatants.asTyped(), options: options.read(), warnings });
  return { node, fields: { combatants, options }, asTyped };
}
