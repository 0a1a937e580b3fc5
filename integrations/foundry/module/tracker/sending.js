// Brings the tracker's combatants into Fracas: all of them for a new fight, or the latecomers.

import { sheetOf, trackPaths, tracksOf } from "../actors.js";
import { ask } from "../chat/requests.js";
import { client } from "../settings.js";
import { element, select } from "../text.js";
import { fighterFor, owners, tokenOf, visibility } from "../tokens.js";
import { askUntilTaken, field, input } from "./dialogs.js";

/** @import { Json } from "../types.js" */

const DICE = [
  ["table", "Rolled in Foundry"],
  ["server", "Rolled by Fracas, and provable"],
];

/** In the tracker's order, and one for each token. @param {Combat.Implementation} combat @param {Json} [state] */
export function newcomers(combat, state = { combatants: {} }) {
  const first = (/** @type {Combatant.Implementation} */ each) =>
    combat.turns.find((t) => tokenOf(t) === tokenOf(each));
  return combat.turns.filter((each) => each.tokenId && each === first(each) && !fighterFor(state, each));
}

/** @param {Combat.Implementation} combat */
export async function sendCombat(combat) {
  const [fracas, combatants] = [client(), newcomers(combat)];
  /** @type {Record<string, Json[]>[]} */
  const [{ systems }, { sheets }] = await Promise.all([fracas.get("/systems"), fracas.get("/sheets")]);
  const rules = systems.map(({ name, title }) => [name, title]);
  const draw = (/** @type {Json} */ given) => [
    field("Name", input("name", given.name ?? combat.scene?.name ?? "")),
    field("Rules", select({ name: "system" }, rules, given.system)),
    field("Dice", select({ name: "dice" }, DICE, given.dice)),
    roster(combatants, sheets, given),
  ];
  return askUntilTaken("Send to Fracas", "Start the fight", draw, async (given) => {
    const system = systems.find(({ name }) => name === given.system) ?? {};
    const { entering, wounds } = entries(combat, combatants, system, given, []);
    const sides = new Set(entering.map(({ side }) => side.toLowerCase()));
    if (sides.size < 2) throw new Error("Everyone is on one side, so the fight would be over as it began.");
    const patient = { retries: 3 };
    const body = { system: system.name, name: given.name.trim() || undefined, dice: given.dice, combatants: entering };
    const fight = fracas.encounter((await fracas.post("/encounters", body, patient)).id);
    for (const wound of wounds) await fight.act(wound, patient);
    const { seq } = await fight.act({ type: "start", order: entering.map(({ id }) => id) }, patient);
    // Only now may anything be written back, or an actor would lose the wounds that Fracas had yet to hear of.
    await combat.update({ flags: { fracas: { fight: fight.id, told: seq - 1, hash: "" } } });
    await game.settings.set("fracas", "combat", String(combat.id));
  });
}

/** @param {Combat.Implementation} combat @param {string} fight */
export async function sendLatecomers(combat, fight) {
  const fracas = client();
  const { state } = await fracas.encounter(fight).view();
  const query = { system: state.system };
  /** @type {Record<string, Json[]>[]} */
  const [{ systems }, { sheets }] = await Promise.all([fracas.get("/systems"), fracas.get("/sheets", { query })]);
  const [combatants, system] = [newcomers(combat, state), systems.find(({ name }) => name === state.system) ?? {}];
  const draw = (/** @type {Json} */ given) => [roster(combatants, sheets, given)];
  return askUntilTaken("Join the fight", "Join", draw, async (given) => {
    const { entering, wounds } = entries(combat, combatants, system, given, Object.keys(state.combatants));
    const posts = [{ type: "join_roster", combatants: entering }, ...wounds].map((body) => ({
      path: "/actions",
      body,
    }));
    await ask({ fight, posts }, "join the fight");
  });
}

/** @param {Combatant.Implementation[]} combatants @param {Json[]} sheets @param {Json} given */
function roster(combatants, sheets, given) {
  const saved = sheets.map(({ system, id, sheet }) => [`${system}/${id}`, `${sheet.name} (${system})`]);
  const rows = combatants.map((combatant) => {
    const [{ id, name, actor, token }, plain] = [combatant, (/** @type {string} */ text) => text.trim().toLowerCase()];
    const namesake = sheets.find(({ sheet }) => plain(sheet.name) === plain(actor?.name ?? ""));
    const friendly = owners(combatant).length || token?.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
    const sheet = given[`sheet-${id}`] ?? (namesake ? `${namesake.system}/${namesake.id}` : "");
    const cells = [
      `${name}${isHidden(combatant) ? " (hidden)" : ""}`,
      select({ name: `sheet-${id}`, ariaLabel: `${name}'s sheet` }, [["", "From the actor"], ...saved], sheet),
      input(`side-${id}`, given[`side-${id}`] ?? (friendly ? "Party" : "Foes"), { ariaLabel: `${name}'s side` }),
    ];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  const headings = ["Combatant", "Sheet", "Side"].map((text) => element("th", {}, text));
  return element("table", {}, element("tr", {}, ...headings), ...rows);
}

/** @param {Combatant.Implementation} combatant */
const isHidden = (combatant) => combatant.hidden || Boolean(combatant.token?.hidden);

/**
 * Fracas starts everyone with full tracks, so `wounds` brings them to what the actors have.
 * @param {Combat.Implementation} combat @param {Combatant.Implementation[]} combatants
 * @param {Json} system @param {Json} given The form's answers. @param {string[]} taken Ids.
 */
function entries(combat, combatants, system, given, taken) {
  check(combat, system);
  const ids = new Set(taken);
  const each = combatants.map((combatant) => {
    const [id, tracks] = [freeId(combatant.name ?? "", ids), tracksOf(combatant.actor, system)];
    const [savedFor, from] = given[`sheet-${combatant.id}`].split("/");
    if (from && savedFor !== system.name) throw new Error(`${combatant.name}'s sheet is not for ${system.title}.`);
    const sheet = {
      ...(from ? { from } : sheetOf(combatant.actor, system)),
      ...Object.fromEntries(
        tracks.filter(({ track }) => track in system.sheet.properties).map((t) => [t.track, t.max]),
      ),
      id,
      count: 1,
      name: combatant.name,
      side: given[`side-${combatant.id}`].trim() || id,
      visibility: visibility(combatant, isHidden(combatant)),
      meta: { foundry_token: tokenOf(combatant) },
    };
    const lost = tracks.filter(({ value, max }) => value !== max).map(({ track, value }) => [track, value]);
    return { sheet, wounds: lost.length ? [{ type: "adjust", actor: id, set: Object.fromEntries(lost) }] : [] };
  });
  return { entering: each.map(({ sheet }) => sheet), wounds: each.flatMap(({ wounds }) => wounds) };
}

/** @param {Combat.Implementation} combat @param {Json} system */
function check(combat, system) {
  const actors = newcomers(combat).flatMap(({ actor }) => actor ?? []);
  const shared = actors.find((actor, index) => actors.indexOf(actor) !== index);
  if (shared) throw new Error(`Two tokens are linked to ${shared.name}, and would share its wounds. Unlink them.`);
  for (const [track, path] of trackPaths(system)) {
    if (actors.some((actor) => foundry.utils.hasProperty(actor, `${path}.max`))) continue;
    throw new Error(`No actor here has ${path}.max, where the module's settings look for ${track}.`);
  }
}

/** An id that reads well at the command line. @param {string} name @param {Set<string>} taken It gains the id. */
function freeId(name, taken) {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const stem = (letters.match(/[a-z0-9]+/g) ?? ["combatant"]).join("-").slice(0, 36);
  let id = stem;
  for (let number = 2; taken.has(id) || id === "gm"; number++) id = `${stem}-${number}`;
  taken.add(id);
  return id;
}
