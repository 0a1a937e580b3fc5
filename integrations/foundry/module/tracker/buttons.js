// The GM's buttons on the combat tracker.

import { ask } from "../chat/requests.js";
import { relay } from "../relay/relay.js";
import { client, connection, playing } from "../settings.js";
import { element, warn } from "../text.js";
import { connect, switchFork } from "./dialogs.js";
import { newcomers, sendCombat, sendLatecomers } from "./sending.js";

/** @typedef {[label: string, press: () => Promise<unknown>, enabled?: boolean]} Button */

/** @param {Combat.Implementation | null} combat @param {HTMLElement} html */
export function drawButtons(combat, html) {
  html.querySelector(".fracas-buttons")?.remove();
  if (!game.user.isGM) return;
  const nodes = buttonsFor(combat).map(([label, press, enabled = true]) => {
    const button = element("button", { type: "button", disabled: !enabled }, label);
    button.onclick = async ({ detail: clicks }) => {
      if (clicks > 1) return;
      button.disabled = true;
      await press().catch(warn);
      button.disabled = false;
    };
    return button;
  });
  const bar = element("nav", { className: "fracas-buttons", ariaLabel: "Fracas" }, ...nodes);
  (html.querySelector(".combat-tracker-header") ?? html).append(bar);
}

/** @param {Combat.Implementation | null} combat @returns {Button[]} */
function buttonsFor(combat) {
  if (!connection()) return [["Connect to Fracas", connect]];
  const fight = combat?.getFlag("fracas", "fight");
  /** @type {Button} */
  const key = ["Connect", connect];
  if (!combat) return [key];
  /** @type {Button} */
  const send = [fight ? "New fight" : "Send to Fracas", () => sendCombat(combat), combat.turns.length > 1];
  if (!fight) return [send, key];
  const follow = (/** @type {string} */ id) => () => game.settings.set("fracas", "combat", id);
  if (playing()?.combat !== combat) return [["Resume", follow(String(combat.id))], send, key];
  const closed = combat.getFlag("fracas", "closed") === fight;
  return [
    ...(closed ? [send] : inPlay(combat, fight)),
    ["Console", () => openConsole(fight)],
    ["Forks", () => switchFork(combat, fight)],
    ["Pause", follow("")],
    key,
  ];
}

/** @param {Combat.Implementation} combat @param {string} fight @returns {Button[]} */
function inPlay(combat, fight) {
  const { view } = relay; // Only the active GM has it.
  const post = (/** @type {string} */ path, body = {}) =>
    ask({ fight, posts: [{ path, body: { ...body, expected_seq: combat.getFlag("fracas", "told") } }] }, path.slice(1));
  const close = async () => {
    const content = "This ends the fight in Fracas for good, and reveals its dice secret.";
    const sure = await foundry.applications.api.DialogV2.confirm({ window: { title: "Close the fight" }, content });
    if (sure) await post("/actions", { type: "close" });
  };
  return [
    ["Undo", () => post("/undo"), view?.can_undo],
    ["Redo", () => post("/redo"), view?.can_redo],
    ["Join", () => sendLatecomers(combat, fight), newcomers(combat, view?.state).length > 0],
    ["Close", close],
  ];
}

/** With a seat at this one fight, so that the key stays out of the browser's history. @param {string} id */
async function openConsole(id) {
  const grant = { role: "gm", label: game.user.name };
  const { token } = await client().encounter(id).post("/seats", grant);
  const { url } = await client({ token }).get("/me/link", { query: { origin: connection()?.url } });
  window.open(url, "_blank", "noreferrer");
}
