// Above the buttons: the emote, the modifier and the dice that go with whichever is clicked next.

import { awaited } from "../board/ties.js";
import { clearFaults, showFaults } from "../forms/form.js";
import { fill, h } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
import { button } from "../lib/widgets.js";
import { Boxes } from "./boxes.js";

/** @import { Fight, Offer } from "./fight.js" */
/** @import { Action } from "../types.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function composer(fight, signal) {
  const { draft } = fight;
  const boxes = new Boxes(fight, signal);
  const [node, numbers] = [h("div", "composer"), h("div", "numbers")];
  const overtaken = h(
    "p",
    "overtaken",
    "You began this before the fight moved on.",
    button("Keep it", () => draft.renew(), { class: "small" }),
    button("Discard", () => draft.discard(), { class: "quiet small" }),
  );
  draft.watch(() => {
    const { state, view, offers } = fight;
    const actors = awaited(state).filter((id) => fight.actsFor(id));
    const modifies = draft.typed.modifier || (actors.length > 0 && (fight.isGm || view.dice.mode !== "server"));
    const dice = view.dice.mode === "server" ? {} : diceOnOffer(offers);
    const keys = new Set(Object.keys({ ...dice, ...draft.under("rolls") }));
    for (const { purpose = "" } of state.prompts) keys.delete(purpose); // A roll prompt has its own box.
    fill(
      numbers,
      modifies && boxes.modifier().node,
      [...keys].map((key) => boxes.dice(key, dice[key]).node),
    );
    const isOvertaken = !draft.isBlank && !fight.isWriting && actors.some((id) => draft.isOvertaken(id));
    fill(node, isOvertaken && overtaken, boxes.note().node, numbers);
  }, signal);

  /** @param {Action} choice */
  const send = async (choice) => {
    clearFaults(node);
    await draft.send(choice).catch((error) => showFaults(boxes.within(node), error) && complain(error));
  };
  return { node, boxes, send };
}

/** @param {Offer[]} offers @returns {Record<string, string>} Each roll's dice, where the offers agree on them. */
function diceOnOffer(offers) {
  /** @type {Record<string, string>} */
  const dice = {};
  for (const [key, formula] of offers.flatMap(({ label }) => Object.entries(label.rolls))) {
    dice[key] = (dice[key] ?? formula) === formula ? formula : "dice";
  }
  return dice;
}
