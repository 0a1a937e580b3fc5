// What play is waiting on, and the means to answer it. This is the most visible thing on the page.

import { awaited, blowsOf, sideColors } from "../board/ties.js";
import { classes, fill, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { initials, title, words } from "../lib/words.js";
import { actionDialog } from "./action-dialog.js";
import { choiceButtons } from "./choices.js";
import { deadline } from "./deadline.js";
import { extras } from "./extras.js";
import { rollForm } from "./roll.js";

/** @import { Fight } from "./fight.js" */
/** @import { Action, Json, State, View } from "../types.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function callPanel(fight, signal) {
  const node = h("section", { "aria-label": "What play waits on", tabindex: -1 });
  const trimmings = extras(fight);
  let shown = "";
  /** @type {Map<string, HTMLElement>} One that a record leaves unchanged keeps its half-typed roll and open drawer. */
  let drawn = new Map();
  fight.watch(() => {
    const look = `${fight.view.seq} ${fight.isWhole}`;
    if (look === shown) return;
    shown = look;
    const hadFocus = node.contains(document.activeElement);
    const waitedOn = awaited(fight.state);
    const yours = fight.choices.length > 0 || waitedOn.some((id) => fight.actsFor(id));
    node.className = classes("call", yours && "yours");
    const before = drawn;
    drawn = new Map();
    for (const id of waitedOn) {
      const gist = gistOf(fight, id);
      drawn.set(gist, before.get(gist) ?? summons(fight, id, trimmings.send));
    }
    trimmings.fit();
    fill(
      node,
      verdict(fight.state),
      waitedOn.length ? [...drawn.values()] : lull(fight, trimmings.send),
      fight.choices.length > 0 && trimmings.node,
    );
    // The button that was pressed is gone. A die is typed at once, but no second Enter may answer by accident.
    if (hadFocus && !trimmings.node.contains(document.activeElement)) {
      /** @type {HTMLElement} */ (node.querySelector(".roll input") ?? node).focus({ preventScroll: true });
    }
  }, signal);
  return node;
}

/** @param {State} state */
function verdict({ decided, winner, combatants }) {
  if (!decided) return null;
  const victor = winner && (combatants[winner]?.name ?? winner);
  return h("p", "verdict", victor ? ["Victory for ", h("b", {}, victor)] : "The fight is decided");
}

/** @param {View} view @param {string} id @returns {string | undefined} */
const dueOf = ({ due }, id) => due.find((/** @type {Json} */ { combatant }) => combatant === id)?.time;

/** @param {Fight} fight @param {string} id All that this combatant's summons is drawn from. */
function gistOf({ state, view, choices, odds }, id) {
  const prompt = state.prompts.find(({ combatant }) => combatant === id);
  return JSON.stringify([
    id,
    prompt,
    dueOf(view, id),
    Object.values(state.combatants).map(({ name, side }) => [name, side]),
    blowsOf(state).filter(({ to }) => to === id),
    choices.filter(({ actor }) => actor === id),
    odds.filter(({ action }) => action.actor === id),
  ]);
}

/** @param {Fight} fight @param {string} id @param {(action: Action) => Promise<void>} send */
function summons(fight, id, send) {
  const [{ state }, name] = [fight, fight.nameOf(id)];
  const prompt = state.prompts.find(({ combatant }) => combatant === id);
  const question = prompt && (prompt.purpose ? `roll ${words(prompt.purpose)}` : words(prompt.kind));
  const heading = h("h2", {}, prompt ? [name, h("span", "question", `: ${question}`)] : `${name}’s turn`);
  const choices = fight.choices.filter(({ actor }) => actor === id);
  const due = dueOf(fight.view, id);
  const other = () => actionDialog(fight, choices[0]);
  return h(
    "div",
    "summons",
    h(
      "header",
      {},
      h("div", "headline", heading, threats(fight, id)),
      choices.length > 0 && button("All actions…", other, { class: "quiet small" }),
    ),
    due && deadline(due),
    !fight.actsFor(id) && h("p", "muted", `Waiting for ${name}.`),
    fight.actsFor(id) && (prompt?.purpose ? rollForm(fight, prompt) : choiceButtons(fight, choices, send)),
  );
}

/** @param {Fight} fight @param {string} id Each blow that is coming at this combatant. */
function threats(fight, id) {
  const colorOf = sideColors(fight.state);
  const blows = blowsOf(fight.state).filter(({ to }) => to === id);
  const rows = blows.map(({ from, label, score }) =>
    h(
      "li",
      { "--side": colorOf(from) },
      h("span", { class: "token", "aria-hidden": true }, initials(fight.nameOf(from))),
      h("span", {}, from !== id && `${fight.nameOf(from)} · `, label),
      h("b", {}, String(score).replace("-", "−")),
    ),
  );
  return rows.length > 0 && h("ul", { class: "threats", "aria-label": "Incoming" }, rows);
}

/** @param {Fight} fight @param {(action: Action) => Promise<void>} send When nobody in sight is to act. */
function lull({ state, choices, isGm }, send) {
  const openers = choices.map((choice) =>
    button(title(choice.type), () => send(choice), { class: "primary large", "data-action": choice.type }),
  );
  const [heading, aside] = lullWords(state, isGm, choices.length > 0);
  return h(
    "div",
    "summons",
    h("header", {}, h("div", {}, h("h2", {}, heading), aside && h("p", "muted", aside)), openers),
  );
}

/** @param {State} state @param {boolean} isGm @param {boolean} canGoOn */
function lullWords({ status, round, waiting_on_gm: waitingOnGm }, isGm, canGoOn) {
  if (status === "closed")
    return ["This fight is closed", "Its log stays, and a fork can play on from any earlier record."];
  if (!isGm || waitingOnGm) return ["Waiting for the GM", status === "setup" ? "The fight has not begun." : ""];
  if (status === "setup")
    return canGoOn ? ["Ready for initiative"] : ["Gather the combatants", "It takes two to start."];
  return canGoOn
    ? [`Round ${round} is over`]
    : ["Nobody can act", "Revive someone, add a combatant, or close the fight."];
}
