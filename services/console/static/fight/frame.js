// What surrounds every page of a fight: its name, its tabs, and the state of the connection.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, chip } from "../lib/widgets.js";
import { reviewPage } from "../review/page.js";
import { asLeft } from "../shell/address.js";
import { session } from "../shell/api.js";
import { header, seatName } from "../shell/header.js";
import { forksPage } from "../time/forks.js";
import { timelinePage } from "../time/page.js";
import { campaignStrip } from "./campaign.js";
import { lossBanner } from "./loss.js";
import { fightPage } from "./page.js";

/** @import { Seat } from "../shell/api.js" */
/** @import { Me } from "../types.js" */
/** @import { Fight } from "./fight.js" */

const TABS = [
  { path: "", label: "Fight", page: fightPage },
  { path: "timeline", label: "Timeline", page: timelinePage },
  { path: "forks", label: "Forks", page: forksPage, needsFullSight: true, keepsPlace: true },
  { path: "review", label: "Review", page: reviewPage, keepsPlace: true },
];

const CONNECTION = {
  connecting: ["Connecting"],
  live: ["Live"],
  closed: ["Closed"],
  reconnecting: ["Offline", "The connection is lost. This page will catch up by itself when it is back."],
  deleted: ["Deleted", "This fight has been deleted."],
  revoked: ["Revoked", "Your seat has been revoked. Ask your GM for a new link."],
};

/**
 * @param {Fight} fight
 * @param {string | undefined} path
 * @param {AbortSignal} signal
 * @param {{seats: Seat[], takeSeat: (token: string) => void}} held
 */
export function fightFrame(fight, path, signal, { seats, takeSeat }) {
  const tabs = TABS.filter((tab) => fight.seesAll || !tab.needsFullSight);
  const current = tabs.find((tab) => tab.path === path) ?? tabs[0];
  const links = tabs.map((tab) => {
    const page = `#/fights/${fight.id}/${tab.path}`;
    const props = { href: tab.keepsPlace ? asLeft(page) : page, "data-key": `tab ${tab.path}` };
    return h("a", { ...props, "aria-current": tab === current ? "page" : undefined }, tab.label);
  });
  const nav = h("nav", { "aria-label": "This fight" }, links);
  const [lamp, banner] = [h("span"), h("div", { class: "banner", role: "alert" })];
  const shut = new AbortController();
  const [shown, named] = [AbortSignal.any([signal, shut.signal]), h("span", {}, fight.view.name)];
  const rename = (/** @type {string} */ text) => {
    fight.view.name = named.textContent = name.title = text;
    document.title = `${text} · Fracas`;
  };
  const campaign = campaignStrip(fight, shown, { mayLeave: current === TABS[0], rename });
  const body = h("div", {}, campaign, current.page(fight, shown));
  fight.watch(() => {
    const [word, trouble] = CONNECTION[fight.connection];
    if (lamp.textContent === word) return;
    lamp.className = `lamp ${fight.connection}`;
    fill(lamp, h("span", {}, word));
    fill(banner, trouble && [icon("warning"), trouble]);
    if (!["revoked", "deleted"].includes(fight.connection)) return;
    shut.abort();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    nav.hidden = true;
    fill(body, h("main", "lone", h("a", { href: "#/", class: "button" }, "All fights")));
  }, signal);
  const name = h(
    "h1",
    { title: fight.view.name },
    fight.view.parent && [chip("fork", "outline"), " "],
    fight.view.imported && [chip("imported", "outline"), " "],
    named,
  );
  const nameOf = (/** @type {Me} */ me) => seatName(me, (id) => fight.nameOf(id));
  const items = otherSeats(fight, seats).map(({ token, me }) => button(`Sit as ${nameOf(me)}`, () => takeSeat(token)));
  return [header({ middle: [name, nav, lamp], who: nameOf(fight.me), items }), banner, lossBanner(fight), body];
}

/** @param {Fight} fight @param {Seat[]} seats Those that were granted here or beside this one, and any owner's. */
function otherSeats(fight, seats) {
  const { me: own } = session();
  const near = (/** @type {Me} */ me) =>
    [null, fight.id, own.encounter].includes(me.encounter) || me.latest === fight.id;
  return seats.filter(({ me }) => me.id !== own.id && near(me));
}
