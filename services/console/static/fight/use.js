// A move that is played with `use`, such as a spell: what it costs, and whom it befalls.

import { inOrder } from "../board/ties.js";
import { control } from "../forms/controls.js";
import { grid } from "../forms/fields.js";
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { words } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Action, Json } from "../types.js" */

/** @param {Fight} fight @param {Action} use One of the choices, whose targets are only an example. @returns {Json} */
const moveOf = ({ state }, { actor, move }) =>
  state.combatants[actor].sheet.moves.find((/** @type {Json} */ { id }) => id === move);

/** @param {Fight} fight @param {Action} use @returns {string} As in "10 PPE". */
export const spendingOf = (fight, use) =>
  Object.entries(moveOf(fight, use).spends ?? {})
    .map(([pool, amount]) => `${amount} ${words(pool)}`)
    .join(", ");

/** @param {Fight} fight @param {Action} use @param {import("./choices.js").Send} send */
export function targetPicker(fight, use, send) {
  const { max_targets: most = 1, effect } = moveOf(fight, use);
  const reached = inOrder(fight.state).filter(
    ({ status }) => status === "active" || (effect.heal && status !== "left"),
  );
  const ids = reached.map(({ id }) => id);
  const props = { class: "variant", "data-action": use.type };
  if (most === 1) {
    const each = ids.map((id) => {
      const name = fight.nameOf(id);
      return button(name, () => send({ ...use, targets: [id] }), {
        ...props,
        "aria-label": `Use ${use.move}, ${name}`,
      });
    });
    return h("div", "buttons", each);
  }
  const boxes = ids.map((id) => control(fight.nameOf(id), { type: "boolean" }));
  const targets = () => ids.filter((_, at) => boxes[at].read());
  const go = button(`Use ${use.move}`, () => send({ ...use, targets: targets() }), { ...props, disabled: true });
  const oninput = () => {
    const { length } = targets();
    go.disabled = !length;
    for (const box of list.querySelectorAll("input")) box.disabled = !box.checked && length >= most;
  };
  const list = h("fieldset", { oninput }, h("legend", {}, `Up to ${most} targets`), grid(boxes));
  return [list, h("div", "buttons", go)];
}
