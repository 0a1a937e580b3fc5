// The module's settings, and the GM's address and key.

import { Fracas } from "./fracas.js";

/** @import { Connection } from "./types.js" */

const TIMEOUT_MS = 10_000;

/** @param {() => void} onChange Told when there is another fight to follow, or another way to reach it. */
export function registerSettings(onChange) {
  // Players' browsers are sent every other scope. The address is here too, so that nobody else can redirect the key.
  game.settings.register("fracas", "connections", { scope: "client", type: Object, default: {}, onChange });
  game.settings.register("fracas", "combat", { scope: "world", type: String, default: "", onChange });
  game.settings.register("fracas", "tracks", {
    name: "Tracks",
    hint: "Where an actor keeps each track's value and max, as in hp=attributes.hp, sdc=health.sdc. Leave it blank for Rifts Megaverse and Palladium Universal.",
    scope: "world",
    config: true,
    type: String,
    default: "",
  });
  game.settings.register("fracas", "rollForGM", {
    name: "Roll for the GM's combatants",
    hint: "Dice that are due from a combatant whom no player owns are rolled without a click.",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
}

/** A browser's storage is shared by every world and user at that address. */
const slot = () => `${game.world.id}/${game.user.id}`;

/** @returns {Connection | undefined} */
export const connection = () => game.settings.get("fracas", "connections")[slot()];

/** @param {Connection} given */
export function keepConnection(given) {
  return game.settings.set("fracas", "connections", { ...game.settings.get("fracas", "connections"), [slot()]: given });
}

/** It does not retry by itself: whoever calls has people to tell first. @param {Partial<Connection>} [changes] */
export function client(changes) {
  const { url, token } = { ...connection(), ...changes };
  if (!url || !token) throw new Error("The GM's browser has no key. Press Connect in the combat tracker.");
  return new Fracas({ url, token, retries: 0, timeout: TIMEOUT_MS });
}

/** The combat that Fracas is refereeing, and its encounter's id. */
export function playing() {
  const combat = game.combats.get(game.settings.get("fracas", "combat"));
  const fight = combat?.getFlag("fracas", "fight");
  return combat && fight ? { combat, fight } : undefined;
}
