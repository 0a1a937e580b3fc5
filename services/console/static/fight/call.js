// What play is waiting on, and the means to answer it. This is the most visible thing on the page.

import { said } from "../board/readings.js";
import { awaited, blowsOf, sideColors } from "../board/ties.js";
import { classes, fill, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { initials, words } from "../lib/words.js";
import { actionDialog } from "./action-dialog.js";
import { autoplayButton, hasChoice } from "./bots.js";
import { choiceButtons } from "./choices.js";
import { composer } from "./composer.js";
import { deadline } from "./deadline.js";
import { canOrder, orderDialog } from "./order.js";
import { heldUp, rollForm } from "./roll.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json, State, View } from "../types.js" */

/** @typedef {ReturnType<typeof composer>} Composer */
/** @typedef {{head: HTMLElement, means: HTMLElement | false}} Summons The composer stands between the two. */

/** @param {Fight} fight @param {AbortSignal} signal */
export function callPanel(fight, signal) {
  const node = h("section", { "aria-label": "What play waits on", tabindex: -1 });
  const writing = composer(fight, signal);
  let shown = "";
  /** @type {Map<string, Summons>} One that a record leaves unchanged keeps its open drawer. */
  let drawn = new Map();
  fight.draft.watch(() => {
    const waitedOn = inNeed(fight);
    const yours = fight.offers.length > 0 || waitedOn.some((id) => fight.actsFor(id));
    const composes = yours || !fight.draft.isBlank || writing.node.contains(document.activeElement);
    const look = `${fight.view.seq} ${fight.isWhole} ${composes}`;
    if (look === shown) return;
    shown = look;
    const focused = node.contains(document.activeElement) && document.activeElement;
    node.className = classes("call", yours && "yours");
    const before = drawn;
    drawn = new Map();
    for (const id of waitedOn) {
      const gist = gistOf(fight, id);
      drawn.set(gist, before.get(gist) ?? summons(fight, id, writing));
    }
    const [first = lull(fight, writing), ...others] = drawn.values();
    fill(
      node,
      verdict(fight.state),
      first.head,
      composes && writing.node,
      first.means,
      others.map(({ head, means }) => [head, means]),
    );
    // The button that was pressed is gone. A die is typed at once, but no second Enter may answer by accident.
    if (focused && !writing.node.contains(focused)) {
      const next = focused.isConnected ? focused : (node.querySelector(".roll input") ?? node);
      /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
    }
  }, signal);
  return node;
}

/** @param {Fight} fight Whom play waits for, this seat's own first. Once the fight is won, nobody else is waited for. */
function inNeed(fight) {
  const { true: own = [], false: others = [] } = Object.groupBy(awaited(fight.state), (id) => `${fight.actsFor(id)}`);
  return fight.state.decided ? own : [...own, ...others];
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
function gistOf({ state, view, offers, waiting }, id) {
  return JSON.stringify([
    id,
    state.prompts.find(({ combatant }) => combatant === id),
    waiting,
    state.decided,
    dueOf(view, id),
    view.clock_stopped,
    Object.values(state.combatants).map(({ name, side, status }) => [name, side, status]),
    blowsOf(state),
    offers.filter(({ action }) => action.actor === id),
  ]);
}

/** @param {Fight} fight @param {string} id @param {Composer} writing @returns {Summons} */
function summons(fight, id, { boxes, send }) {
  const [{ state }, name] = [fight, fight.nameOf(id)];
  const prompt = state.prompts.find(({ combatant }) => combatant === id);
  const question = prompt && (prompt.purpose ? `roll ${words(prompt.purpose)}` : words(prompt.kind));
  const heading = h("h2", {}, prompt ? [name, h("span", "question", `: ${question}`)] : `${name}’s turn`);
  const offers = fight.offers.filter(({ action }) => action.actor === id);
  const due = dueOf(fight.view, id);
  const other = () => actionDialog(fight, offers[0]);
  const head = h(
    "div",
    "summons",
    h(
      "header",
      {},
      h("div", "headline", heading, blows(fight, id, Boolean(prompt?.purpose))),
      h(
        "div",
        "asides",
        fight.isGm && hasChoice(state, id) && autoplayButton(fight, id),
        offers.length > 0 && button("All actions…", other, { class: "quiet small" }),
      ),
    ),
    prompt?.purpose && heldUp(fight),
    due && deadline(due, fight.api.fracas, prompt || blowsOf(state).some(({ to }) => to === id) ? "answers" : "passes"),
    !due && fight.view.clock_stopped && h("p", "muted", "The clock has stopped, until someone acts."),
    !fight.actsFor(id) && h("p", "muted", `Waiting for ${name}.`),
  );
  const means = () => (prompt?.purpose ? rollForm(fight, prompt, boxes) : choiceButtons(fight, offers, send));
  return { head, means: fight.actsFor(id) && h("div", "means", means()) };
}

/** @param {Fight} fight @param {string} id @param {boolean} ownToo Each blow at this combatant, and perhaps by them. */
function blows(fight, id, ownToo) {
  const colorOf = sideColors(fight.state);
  const inTheAir = blowsOf(fight.state).filter(({ from, to }) => to === id || (ownToo && from === id));
  const rows = inTheAir.map(({ from, to, label, score }) =>
    h(
      "li",
      { "--side": colorOf(from) },
      h("span", { class: "token", "aria-hidden": true }, initials(fight.state.combatants[from].name)),
      h("span", {}, from !== id && `${fight.nameOf(from)} · `, label, to !== id && ` at ${fight.nameOf(to)}`),
      score !== undefined && h("b", {}, said(score)),
    ),
  );
  return rows.length > 0 && h("ul", { class: "threats", "aria-label": "Blows in the air" }, rows);
}

/** @param {Fight} fight @param {Composer} writing @returns {Summons} When nobody in sight is to act. */
function lull(fight, { send }) {
  const { state, offers, isGm } = fight;
  const openers = offers.map(({ action, label }) =>
    button(label.action, () => send(action), { class: "primary large", "data-action": action.type }),
  );
  const ambush = canOrder(fight) && button("In a set order…", () => orderDialog(fight), { class: "large" });
  const [heading, aside] = lullWords(state, isGm, offers.length > 0);
  return {
    head: h("div", "summons", h("div", {}, h("h2", {}, heading), aside && h("p", "muted", aside))),
    means: openers.length > 0 && h("div", "buttons", openers, ambush),
  };
}

/** @param {State} state @param {boolean} isGm @param {boolean} canGoOn */
function lullWords({ status, round, decided, waiting_on_gm: waitingOnGm }, isGm, canGoOn) {
  if (status === "closed")
    return ["This fight is closed", "Its log stays, and a fork can play on from any earlier record."];
  if (decided && !isGm) return ["The fight is over"];
  if (!isGm || waitingOnGm) return ["Waiting for the GM", status === "setup" ? "The fight has not begun." : ""];
  if (status === "setup")
    return canGoOn ? ["Ready for initiative"] : ["Gather the combatants", "It takes two to start."];
  return canGoOn
    ? [`Round ${round} is over`]
    : ["Nobody can act", "Revive someone, add a combatant, or close the fight."];
}
