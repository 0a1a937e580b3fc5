// A fight with no moderator: orders, conceding, objecting, and the new posts for a forum.

import { control, labelled } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { spokenOrders } from "../forms/sheet.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { button } from "../lib/widgets.js";
import { loader } from "../shell/loader.js";
import { kept } from "../writes/kept.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json } from "../types.js" */

const LONG_TEXT = { type: "string", maxLength: 10_000 };

/** @param {Fight} fight @param {string} actor */
export function ordersDialog(fight, actor) {
  const given = spokenOrders(fight.state.combatants[actor].sheet?.orders);
  const orders = control("Orders", { type: "string" }, given);
  const intro =
    "Answers that are given without asking you, such as “always parry; never dodge”. Leave it empty for none.";
  const set = (/** @type {Json} */ { orders = null }) => fight.act({ type: "set_orders", actor, orders });
  ask(`Standing orders of ${fight.nameOf(actor)}`, group({ orders }), "Set orders", set, { intro });
}

/** @param {Fight} fight @param {string} actor */
export function concedeDialog(fight, actor) {
  const concede = (/** @type {Json} */ words) => fight.act({ type: "concede", actor, ...words });
  const intro = "They leave the fight. Only a GM can bring them back.";
  const body = group({ note: control("Last words", LONG_TEXT) });
  ask(`${fight.nameOf(actor)} concedes`, body, "Concede", concede, { intro, tone: "danger" });
}

/** @param {Fight} fight The seat's combatants, for as long as it may put something on the record for them. */
export const speaksFor = (fight) =>
  fight.state.status === "closed" ? [] : fight.own.filter((id) => id in fight.state.combatants);

/** @param {Fight} fight @param {number} about */
export function objectDialog(fight, about) {
  const own = speaksFor(fight);
  const actor = own.length > 1 && control("For", { enum: own, labels: own.map((id) => fight.nameOf(id)) });
  const body = group({ ...(actor && { actor }), note: control("Objection", LONG_TEXT) });
  const object = (/** @type {Json} */ said) => fight.act({ type: "remark", actor: own[0], note: "", about, ...said });
  const intro = "It goes on the record for everyone to read, changes nothing, and cannot be undone.";
  ask(`Object to record ${about}`, body, "Object", object, { intro });
}

/** @param {Fight} fight It goes on from the last record that this seat copied. */
export function postsDialog(fight) {
  const memory = kept(`posted ${fight.id}`);
  const last = memory.read() ?? { seq: 0, format: "bbcode", public: true };
  const from = h("input", { type: "number", min: 1, value: Math.min(last.seq, fight.view.seq) + 1 });
  const fields = group({
    format: control("Format", { enum: ["bbcode", "markdown"], labels: ["BBCode", "Markdown"] }, last.format),
    after: labelled("From record", from, () => Math.max(from.valueAsNumber || 1, 1) - 1),
    public: control("Only what a spectator may see", { type: "boolean" }, last.public),
  });
  const text = h("textarea", { class: "mono posts", readonly: true, rows: 12, "aria-label": "The posts" });
  const open = new AbortController();
  let shown = last;
  const { status, reload } = loader({
    signal: open.signal,
    follows: fight,
    waiting: "Reading the log…",
    async read() {
      const [query, { seq, hash }] = [fields.read(), fight.view];
      return { ...query, seq, hash, text: await fight.api.transcript(query) };
    },
    draw({ text: posts, ...asked }) {
      [text.textContent, shown] = [posts, asked];
    },
  });
  const startAgain = () => {
    from.value = "1";
    toast("Some of the records that you last copied have been lost. Choose where to go on from.", "warning");
    reload();
  };
  if (last.hash) fight.api.holds(last, { signal: open.signal }).then((isHeld) => isHeld || startAgain());
  fields.node.addEventListener("change", reload);
  text.addEventListener("copy", () => memory.write(shown));
  const copy = async () => {
    text.select();
    if (!navigator.clipboard) return toast("Selected. Copy it from your keyboard or menu."); // As on plain HTTP.
    await navigator.clipboard.writeText(text.value);
    memory.write(shown);
    toast(`Copied, up to record ${shown.seq}.`);
  };
  const footer = h("footer", {}, button("Copy", copy, { icon: "copy", class: "primary" }));
  const node = dialog(
    "New posts",
    h("form", { onsubmit: (event) => event.preventDefault() }, h("div", "stack", fields.node, status, text), footer),
  );
  node.addEventListener("close", () => open.abort());
}
