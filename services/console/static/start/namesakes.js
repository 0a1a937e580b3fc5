// Combatants of one name are numbered, so that the table can tell them apart.

/** @import { Json } from "../types.js" */

/** @param {string} name */
const folded = (name) => name.toLowerCase();

/** @param {Json} sheet One with a `count` is numbered by Fracas. */
const isSingle = ({ name, count }) => name && !(count > 1);

/** @param {Json[]} sheets @returns {Json[]} With no side given, namesakes share one. */
export function numbered(sheets) {
  const nextOf = numbering(sheets);
  const bearers = Map.groupBy(sheets.filter(isSingle), ({ name }) => folded(name));
  return sheets.map((sheet) =>
    isSingle(sheet) && bearers.get(folded(sheet.name))?.length !== 1 ? nextOf(sheet.name, sheet) : sheet,
  );
}

/**
 * "Goblin" becomes "Goblin 1" beside its copy, and a copy of "Goblin 2" takes the next number that is free.
 * @param {Json} sheet @param {Json[]} all
 * @returns {Json[]} The sheet and its copy.
 */
export function withCopy(sheet, all) {
  const copy = { ...sheet, id: undefined };
  if (!isSingle(sheet)) return [sheet, copy];
  const [stem, nextOf] = [sheet.name.replace(/ \d+$/, ""), numbering(all)];
  const side = sheet.side ?? folded(stem);
  return [stem === sheet.name ? nextOf(stem, sheet) : { ...sheet, side }, nextOf(stem, copy)];
}

/** @param {Json[]} sheets @returns {(stem: string, sheet: Json) => Json} Gives a sheet the first number not taken. */
function numbering(sheets) {
  const taken = new Set(sheets.flatMap(namesOf).map(folded));
  return (stem, sheet) => {
    let number = 1;
    while (taken.has(folded(`${stem} ${number}`))) number++;
    taken.add(folded(`${stem} ${number}`));
    return { ...sheet, name: `${stem} ${number}`, side: sheet.side ?? folded(stem) };
  };
}

/** @param {Json} sheet @returns {string[]} */
const namesOf = ({ name = "", count }) =>
  count > 1 ? Array.from({ length: Math.min(count, 200) }, (_, index) => `${name} ${index + 1}`) : [name];
