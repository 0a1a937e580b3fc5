// Invitations: each seat is a link, shown once.

import { group, properties } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { dialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { button, chip, copyable } from "../lib/widgets.js";
import { title, words } from "../lib/words.js";
import { signInLink } from "../shell/tokens.js";

/** @import { Fight } from "./fight.js" */
/** @import { Json } from "../types.js" */

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const ROLES = {
  player: "Player: acts for their combatants",
  spectator: "Spectator: watches",
  auditor: "Auditor: sees all, changes nothing",
  gm: "GM: does everything",
};

/** @param {Fight} fight */
export async function seatsDialog(fight) {
  const ids = Object.keys(fight.state.combatants);
  const schema = {
    role: { enum: Object.keys(ROLES), labels: Object.values(ROLES) },
    label: { type: "string" },
    combatants: { items: { enum: ids, labels: ids.map((id) => fight.nameOf(id)) } },
  };
  const parts = properties({ properties: schema }, null, { defs: {} });
  parts.role.node.classList.add("wide");
  parts.role.node.addEventListener("change", () => {
    parts.combatants.node.hidden = parts.role.read() !== "player";
  });
  const [link, list] = [h("div", { class: "invitation", "aria-live": "polite" }), h("ul", "seats")];
  const drawSeats = async () => {
    const { seats } = await fight.api.get("/seats");
    fill(list, ...seats.map((/** @type {Json} */ seat) => seatRow(fight, seat, drawSeats)));
  };
  const grant = async (/** @type {Json} */ { combatants, ...seat }) => {
    if (seat.role === "player" && !combatants) return parts.combatants.blame([], "Tick whom this player acts for.");
    const { token } = await fight.api.post("/seats", seat.role === "player" ? { ...seat, combatants } : seat);
    fill(
      link,
      h("p", {}, "Send this link to ", h("b", {}, seat.label ?? `the ${words(seat.role)}`), ". It is shown only now."),
      copyable("Invitation link", signInLink(token)),
      LOOPBACK.test(location.hostname) && h("p", "hint", ...onlyHere()),
    );
    // Or the next player would get this one's name and combatants as well.
    for (const input of asking.querySelectorAll("input")) Object.assign(input, { value: "", checked: false });
    await drawSeats();
  };
  const asking = form(group(parts), "Make a link", grant);
  await drawSeats();
  dialog("Invite", asking, link, list);
}

const onlyHere = () => [
  "It opens only on this computer. For another device, run ",
  h("code", {}, "fracas serve --host 0.0.0.0"),
  ` and put this computer’s network address in place of ${location.hostname}.`,
];

/** @param {Fight} fight @param {Json} seat @param {() => Promise<void>} redraw */
function seatRow(fight, { id, role, label, combatants, revoked_at: revoked }, redraw) {
  const name = label ?? title(role);
  const whom = combatants.map((/** @type {string} */ id) => fight.nameOf(id)).join(", ");
  const revoke = () => fight.api.delete(`/seats/${id}`).then(redraw);
  return h(
    "li",
    {},
    h("span", {}, h("b", {}, name), " ", h("span", "muted", whom || (label && role))),
    revoked ? chip("revoked") : button("Revoke", revoke, { class: "quiet small", "aria-label": `Revoke ${name}` }),
  );
}
