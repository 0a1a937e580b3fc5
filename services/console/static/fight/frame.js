// What surrounds every page of a fight: its name, its tabs, and the state of the connection.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { chip } from "../lib/widgets.js";
import { reviewPage } from "../review/page.js";
import { asLeft } from "../shell/address.js";
import { header } from "../shell/header.js";
import { forksPage } from "../time/forks.js";
import { timelinePage } from "../time/page.js";
import { fightPage } from "./page.js";

/** @import { Fight } from "./fight.js" */

const TABS = [
  { path: "", label: "Fight", page: fightPage },
  { path: "timeline", label: "Timeline", page: timelinePage },
  { path: "forks", label: "Forks", page: forksPage, needsFullSight: true },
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

/** @param {Fight} fight @param {string | undefined} path @param {AbortSignal} signal */
export function fightFrame(fight, path, signal) {
  const tabs = TABS.filter((tab) => fight.seesAll || !tab.needsFullSight);
  const current = tabs.find((tab) => tab.path === path) ?? tabs[0];
  const links = tabs.map((tab) => {
    const page = `#/fights/${fight.id}/${tab.path}`;
    const props = { href: tab.keepsPlace ? asLeft(page) : page, "data-key": `tab ${tab.path}` };
    return h("a", { ...props, "aria-current": tab === current ? "page" : undefined }, tab.label);
  });
  const [lamp, banner] = [h("span"), h("div", { class: "banner", role: "alert" })];
  fight.watch(() => {
    const [word, trouble] = CONNECTION[fight.connection];
    if (lamp.textContent === word) return;
    lamp.className = `lamp ${fight.connection}`;
    fill(lamp, word);
    fill(banner, trouble && [icon("warning"), trouble]);
  }, signal);
  const name = h(
    "h1",
    { title: fight.view.name },
    fight.view.parent && [chip("fork", "outline"), " "],
    fight.view.name,
  );
  return [header(name, h("nav", { "aria-label": "This fight" }, links), lamp), banner, current.page(fight, signal)];
}
