// Invitations: each seat is a link, shown once.

import { Fracas } from "/fracas.js";
import { group, properties } from "../forms/fields.js";
import { ask, form } from "../forms/form.js";
import { dialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { qrCode } from "../lib/qr-code.js";
import { button, chip, copyable } from "../lib/widgets.js";
import { title, words } from "../lib/words.js";
import { session } from "../shell/api.js";
import { seatName } from "../shell/header.js";
import { loader } from "../shell/loader.js";
import { send } from "../writes/send.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json } from "../types.js" */

const ROLES = {
  player: "Player: acts for their combatants",
  spectator: "Spectator: watches",
  auditor: "Auditor: sees all, changes nothing",
  gm: "GM: does everything",
};

/** @param {Fight} fight */
function seatSchema(fight) {
  const ids = Object.keys(fight.state.combatants);
  return {
    role: { enum: Object.keys(ROLES), labels: Object.values(ROLES) },
    label: { type: "string" },
    combatants: { items: { enum: ids, labels: ids.map((id) => fight.nameOf(id)) } },
  };
}

/** @param {Fight} fight */
export function seatsDialog(fight) {
  const parts = properties({ properties: seatSchema(fight) }, null, { defs: {} });
  parts.role.node.classList.add("wide");
  parts.role.node.addEventListener("change", () => {
    parts.combatants.node.hidden = parts.role.read() !== "player";
  });
  const [link, list] = [h("div", { class: "invitation", "aria-live": "polite" }), h("ul", "seats")];
  const open = new AbortController();
  const seats = loader({
    signal: open.signal,
    read: () => fight.api.get("/seats"),
    draw: (answer) => fill(list, ...answer.seats.map((/** @type {Json} */ seat) => seatRow(fight, seat, seats.reload))),
  });
  const grant = async (/** @type {Json} */ { combatants, ...seat }) => {
    if (seat.role === "player" && !combatants) return parts.combatants.blame([], "Tick whom this player acts for.");
    const granted = await send(fight.api, "/seats", seat.role === "player" ? { ...seat, combatants } : seat);
    // Or the next player would get this one's name and combatants as well.
    for (const input of asking.querySelectorAll("input")) Object.assign(input, { value: "", checked: false });
    fill(link, invitation(nameOf(fight, granted), granted.token, open.signal));
    seats.reload();
  };
  const asking = form(group(parts), "Make a link", grant);
  dialog("Invite", asking, link, list, seats.status).addEventListener("close", () => open.abort());
}

/** @param {Fight} fight @param {any} seat */
const nameOf = (fight, seat) => seatName(seat, (id) => fight.nameOf(id));

/** @param {string} whose @param {string} token @param {AbortSignal} signal */
function invitation(whose, token, signal) {
  const node = h("div", "handover");
  const draw = (/** @type {Json} */ { url, qr }) => {
    const intro = h("p", {}, "The link for ", h("b", {}, whose), ". It is shown only now.");
    const hint = qr ? "They can point their phone’s camera at the code." : onlyHere();
    const text = h("div", "stack tight", intro, copyable("Invitation link", url), h("p", "hint", hint));
    fill(node, qr && qrCode("QR code of the link", qr), text);
    node.scrollIntoView({ block: "nearest" });
  };
  const read = () => new Fracas({ token }).get("/me/link", { query: { origin: location.origin }, signal });
  return [node, loader({ signal, read, draw }).status];
}

const onlyHere = () => [
  "It opens only on this computer. For a link and a QR code that reach a phone, run ",
  h("code", {}, "fracas serve --host 0.0.0.0"),
  ".",
];

/** @param {Fight} fight @param {Json} seat @param {() => Promise<void>} reload */
function seatRow(fight, seat, reload) {
  const name = seat.label ?? title(seat.role);
  const whom = seat.combatants.map((/** @type {string} */ id) => fight.nameOf(id)).join(", ");
  const isOwn = seat.id === session().me.id;
  const confirm = () => {
    const intro = isOwn
      ? "This is your own seat. You will lose this fight until another GM invites you again."
      : "Their link stops working at once, in every fight of the campaign. To let them back in, make a new one.";
    const revoke = () => fight.api.delete(`/seats/${seat.id}`).then(isOwn ? null : reload);
    ask(`Revoke ${nameOf(fight, seat)}`, group({}), "Revoke for good", revoke, { intro, tone: "danger" });
  };
  return h(
    "li",
    {},
    h(
      "span",
      {},
      h("b", {}, name),
      " ",
      h("span", "muted", whom || (seat.label && words(seat.role)), isOwn && " (you)"),
    ),
    seat.revoked_at
      ? chip("revoked")
      : h(
          "span",
          "tools",
          button("Change", () => changeDialog(fight, seat, reload), {
            class: "quiet small",
            "aria-label": `Change ${name}`,
          }),
          button("Revoke", confirm, { class: "quiet small", "aria-label": `Revoke ${name}` }),
        ),
  );
}

/** @param {Fight} fight @param {Json} seat @param {() => Promise<void>} reload */
function changeDialog(fight, seat, reload) {
  const { label, combatants } = seatSchema(fight);
  const parts = properties({ properties: { label, ...(seat.role === "player" && { combatants }) } }, seat, {
    defs: {},
  });
  const change = (/** @type {Json} */ { label = null, combatants = [] }) =>
    fight.api.patch(`/seats/${seat.id}`, { label, combatants }).then(reload);
  ask(`Change ${nameOf(fight, seat)}`, group(parts), "Change", change, { intro: "Their link stays the same." });
}
