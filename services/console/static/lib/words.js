// The API's names and numbers, as people read them.

const INITIALS = /^([^aeiouy]+|id|pe|ar|ppe|isp)$/;

/** @param {string} name `armor_sdc` is "armor SDC". */
export const words = (name) =>
  name
    .split(/[_.]/)
    .map((word) => (INITIALS.test(word) ? word.toUpperCase() : word))
    .join(" ");

/** @param {string} name */
export const title = (name) => words(name).replace(/^./, (first) => first.toUpperCase());

/** @param {string} description From the API, which puts in backticks a name that a program would type. */
export const plain = (description = "") => description.replace(/`([^`]*)`/g, (_, name) => name.replaceAll("_", " "));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {number} chance Only a certainty reads as 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export const when = (time) => CLOCK.format(new Date(time));

/**
 * Any value of a state or an action, on one line.
 * @param {unknown} value
 * @param {Record<string, {name: string}>} combatants Their ids read as their names.
 * @returns {string}
 */
export function spoken(value, combatants) {
  const say = (/** @type {unknown} */ inner) => spoken(inner, combatants);
  if (value === null || value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string" && Object.hasOwn(combatants, value)) return combatants[value].name;
  if (Array.isArray(value)) return value.map(say).join("; ") || "none";
  if (typeof value !== "object") return String(value);
  const parts = Object.entries(value).filter(([, inner]) => inner !== null && inner !== false && inner !== "");
  return parts.map(([name, inner]) => words(name) + (inner === true ? "" : ` ${say(inner)}`)).join(", ") || "none";
}

/** @param {string} name "Goblin 12" is "G12", and "Kara" is "Ka". */
export function initials(name) {
  const parts = name.match(/\p{L}+|\p{N}+/gu) ?? [name];
  const [first = "", second = ""] = parts[0];
  const last = parts[parts.length - 1];
  if (parts.length === 1) return first.toUpperCase() + second;
  return (first + (/^\d{1,3}$/.test(last) ? last : [...last][0])).toUpperCase();
}
