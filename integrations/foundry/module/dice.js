// Rolls in Foundry the dice that Fracas asks for.

/** Only the dice, since Fracas adds the bonuses and multipliers. @param {string} formula */
export function diceOf(formula) {
  const dice = Array.from(formula.toLowerCase().matchAll(/(\d*)\s*d\s*(\d+|%|f)/g));
  return new Roll(dice.map(([, count, sides]) => `${count || 1}d${sides === "%" ? 100 : sides}`).join(" + "));
}
