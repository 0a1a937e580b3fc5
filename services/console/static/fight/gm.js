// What a GM always has at hand.

import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { h } from "../lib/dom.js";
import { button, menu } from "../lib/widgets.js";
import { deleteDialog } from "../start/keeping.js";
import { actionDialog } from "./action-dialog.js";
import { postsDialog } from "./by-post.js";
import { effectDialog } from "./effect.js";
import { deadlinesDialog, houseRulesDialog } from "./house-rules.js";
import { joinDialog } from "./join.js";
import { nextFightDialog } from "./next-fight.js";
import { canOrder, orderDialog } from "./order.js";
import { seatsDialog } from "./seats.js";

/** @import { Fight } from "./fight.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function gmTools(fight, signal) {
  const undo = button("Undo", () => fight.post("/undo"), { icon: "undo", "data-action": "undo" });
  const redo = button("Redo", () => fight.post("/redo"), { icon: "redo", "data-action": "redo" });
  const effect = button("Effect", () => effectDialog(fight), { icon: "spark" });
  const order = button("Set the order…", () => orderDialog(fight));
  const whileOpen = [
    button("Join", () => joinDialog(fight), { icon: "plus" }),
    button("Ruling or any action…", () => actionDialog(fight)),
    button("House rules…", () => houseRulesDialog(fight)),
    button("Deadlines…", () => deadlinesDialog(fight)),
    button("Close the fight…", () => closeDialog(fight)),
  ];
  const [join, ...items] = whileOpen;
  const next = button("Next fight…", () => nextFightDialog(fight));
  const remove =
    !fight.view.parent &&
    button("Delete the fight…", () => deleteDialog(fight.api, fight.view.name, () => location.replace("#/")), {
      class: "apart",
    });
  fight.watch(() => {
    undo.disabled = !fight.view.can_undo;
    redo.disabled = !fight.view.can_redo;
    for (const tool of [effect, ...whileOpen]) tool.disabled = !fight.runs;
    order.disabled = !canOrder(fight);
    const isAsking = fight.state.prompts.length > 0;
    join.disabled ||= isAsking;
    join.title = isAsking ? "Someone can join once the open question is answered." : "";
  }, signal);
  const posts = button("New posts…", () => postsDialog(fight));
  const invite = button("Invite", () => seatsDialog(fight), { icon: "link" });
  return h("div", "tools gm", undo, redo, effect, join, invite, menu("More", [order, posts, ...items, next, remove]));
}

const noted = () => group({ note: control("Note", { type: "string" }) });

/** @param {Fight} fight @param {string} actor */
export function leaveDialog(fight, actor) {
  const intro = "Their prompts, blows and holds end with no effect. Undo brings them back.";
  ask(`${fight.nameOf(actor)} leaves`, noted(), "Leave", (why) => fight.act({ type: "leave", actor, ...why }), {
    intro,
  });
}

/** @param {Fight} fight */
function closeDialog(fight) {
  const intro = "Closing cannot be undone. It reveals the dice secret, so that anyone can check the server’s rolls.";
  const post = fight.bookmark();
  ask("Close the fight", noted(), "Close for good", (why) => post("/actions", { type: "close", ...why }), {
    intro,
    tone: "danger",
  });
}
