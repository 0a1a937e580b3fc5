// Draws a card in the chat log. It is built from nodes, so no name or label is ever read as markup.

import { element, select, warn, words } from "../text.js";
import { answer, cardIn, isAnswered } from "./requests.js";

/** @import { Card, Option } from "../types.js" */

const MAX_NOTE = 10_000;

/** @type {Map<string, string>} Each combatant's emote. A card is replaced when the fight moves on, even in mid-word. */
const drafts = new Map();

/** @param {ChatMessage.Implementation} message @param {HTMLElement} html */
export function draw(message, html) {
  html.classList.toggle("fracas-undone", Boolean(message.getFlag("fracas", "undone")));
  const card = cardIn(message);
  if (card && message.id) html.querySelector(".message-content")?.replaceChildren(drawCard(message.id, card));
}

/** Locks the cards whose answer is on its way, and frees those whose answer was refused. */
export function lockCards() {
  for (const card of document.querySelectorAll("fieldset")) {
    if (card.dataset.fracasCard) card.disabled = isAnswered(card.dataset.fracasCard);
  }
}

/** @param {string} id @param {Card} card */
function drawCard(id, card) {
  const who = `${card.fight}/${card.actor}`;
  const note = element("input", { placeholder: "Emote", ariaLabel: "Emote", maxLength: MAX_NOTE });
  note.value = drafts.get(who) ?? "";
  note.oninput = () => drafts.set(who, note.value);
  const modifier = element("input", { type: "number", placeholder: "±0", ariaLabel: "Modifier" });
  const asks = Object.entries(card.asks).map(([name, values]) =>
    select({ name, ariaLabel: name }, [["", `${words(name)}: as shown`], ...values.map((each) => [each, words(each)])]),
  );

  /** @param {Option} option */
  const typed = (option) => ({
    ...(note.value.trim() && { note: note.value }),
    ...(option.roll && modifier.value && { modifier: modifier.valueAsNumber }),
    ...Object.fromEntries(asks.filter((s) => s.value && option.asks?.includes(s.name)).map((s) => [s.name, s.value])),
  });

  /** @param {Option} option */
  async function choose(option) {
    if (!modifier.reportValidity() || isAnswered(id)) return;
    fieldset.disabled = true;
    try {
      await answer(id, card, option, option.post.path === "/actions" ? typed(option) : {});
      drafts.delete(who);
    } catch (error) {
      fieldset.disabled = false;
      warn(error);
    }
  }

  /** @type {HTMLElement[]} */
  const fields = [note, ...(card.takesModifier ? [modifier] : []), ...asks];
  const buttons = card.options.map((option) =>
    element("button", { type: "button", onclick: () => choose(option) }, option.label, ...odds(option)),
  );
  const fieldset = element(
    "fieldset",
    { className: "fracas-card", disabled: isAnswered(id) },
    element("legend", {}, card.title),
    ...card.lines.map((line) => element("p", {}, line)),
    element("div", { className: "fracas-fields" }, ...fields),
    element("div", { className: "fracas-options" }, ...buttons),
    element("p", { className: "fracas-sent" }, "Sent. Waiting for Fracas."),
  );
  fieldset.dataset.fracasCard = id;
  return fieldset;
}

/** @param {Option} option */
const odds = (option) => (option.odds ? [" ", element("small", {}, option.odds)] : []);
