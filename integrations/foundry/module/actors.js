// What Fracas reads from an actor.

/** @import { Json } from "./types.js" */
/** @typedef {{tracks: string, sheet: (system: Json) => Json, weapon: (system: Json) => Json}} Preset */

/** @type {Record<string, Preset>} For Palladium fights, by the id of the world's game system. */
const PRESETS = {
  "rifts-megaverse": {
    tracks: "hp=resources.hp, sdc=resources.sdc, mdc=resources.mdc",
    sheet: ({ attributes, combat: { derived = {} } = {} }) => ({
      pe: attributes?.pe?.value,
      attacks: derived.attacksPerMelee || undefined,
      hand_to_hand: Boolean(derived.handToHandStyleId),
      bonuses: {
        initiative: derived.initiativeTotal,
        strike: derived.strikeTotal,
        parry: derived.parryTotal,
        dodge: derived.dodgeTotal,
        damage: (derived.handToHandDamageBonus ?? 0) + Math.max(0, (attributes?.ps?.value ?? 0) - 15),
      },
    }),
    weapon: ({ weapon }) => ({
      damage: weapon.damage,
      mega: weapon.isMegaDamage,
      ranged: /[1-9]/.test(weapon.range),
      wp_strike: weapon.bonusStrike,
    }),
  },
  "palladium-universal": {
    tracks: "hp=health.hp, sdc=health.sdc",
    sheet: ({ attributes, combat: { training = "none", totals = {} } = {} }) => ({
      pe: attributes?.pe?.total ?? undefined,
      attacks: totals.actions || undefined,
      hand_to_hand: training !== "none",
      bonuses: {
        initiative: totals.initiative,
        strike: totals.strike,
        parry: totals.parry,
        dodge: totals.dodge,
        damage: totals.damage,
        roll: totals.rollImpact,
      },
    }),
    weapon: ({ damage, isMelee, strikeBonus, parryBonus }) => ({
      damage,
      ranged: !isMelee,
      wp_strike: strikeBonus,
      wp_parry: parryBonus,
    }),
  },
};

/** @param {Json} [system] From `GET /v1/systems`: only its tracks are wanted.
 * @returns {[track: string, path: string][]} Paths start at the actor. */
export function trackPaths(system) {
  const typed = game.settings.get("fracas", "tracks").trim();
  const entries = (typed || PRESETS[game.system.id]?.tracks || "").split(/[,;\n]/).filter((entry) => entry.trim());
  return entries.flatMap((entry) => {
    const [, name, path] = /^\s*(\w+)\s*[=:]\s*(?:system\.)?([\w.-]+?)(?:\.value)?\s*$/.exec(entry) ?? [];
    if (!name)
      throw new Error(`Write each track in the module's settings like hp=attributes.hp, not "${entry.trim()}".`);
    const track = name.toLowerCase();
    if (!system || system.tracks.includes(track)) return [[track, `system.${path}`]];
    if (!typed) return [];
    throw new Error(`The module's settings name a track "${name}". ${system.title} has ${system.tracks.join(", ")}.`);
  });
}

/** The tracks that this actor has. A max of 0 means none, as for a human's MDC.
 * @param {Actor.Implementation | null} actor @param {Json} [system] */
export function tracksOf(actor, system) {
  return trackPaths(system).flatMap(([track, path]) => {
    const { value, max } = /** @type {Json} */ (foundry.utils.getProperty(actor ?? {}, path) ?? {});
    return max > 0 ? [{ track, path: `${path}.value`, value: Number(value), max: Number(max) }] : [];
  });
}

/** All but the tracks. @param {Actor.Implementation | null} actor @param {Json} system @returns {Json} */
export function sheetOf(actor, system) {
  const preset = PRESETS[game.system.id];
  if (!actor || !preset || system.name !== "palladium") return {};
  const items = actor.items.filter((item) => String(item.type) === "weapon");
  const weapons = new Map(items.map((item) => [item.name, { id: item.name, ...preset.weapon(item.system) }]));
  return { ...preset.sheet(actor.system), totals: true, weapons: [...weapons.values()].filter(isArmed) };
}

/** @param {Json} weapon A net or a lasso has no damage. */
const isArmed = (weapon) => weapon.damage;
