// Reads the address, and shows the page that it names.

import { Fight } from "./fight/fight.js";
import { fightFrame } from "./fight/frame.js";
import { fill, h } from "./lib/dom.js";
import { complain, reason, toasts } from "./lib/toast.js";
import { button } from "./lib/widgets.js";
import { signedIn, signIn, signOut, statusOf } from "./shell/api.js";
import { header } from "./shell/header.js";
import { signInPage } from "./shell/sign-in.js";
import { storedToken, takeTokenFromAddress } from "./shell/tokens.js";
import { homePage } from "./start/home.js";
import { newFightPage } from "./start/new-fight.js";

const root = h("div", "app");
let visit = new AbortController();
/** @type {Fight | null} The open fight outlives a change of tab, and keeps its stream. */
let fight = null;

async function route() {
  const offered = takeTokenFromAddress();
  const token = offered ?? storedToken();
  const [, section, id, tab] = location.hash.split("?")[0].split("/");
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (offered || !token || fight?.id !== id) leaveFight();
  if (!token) return show("Sign in", header(), signInPage());
  try {
    const isArriving = offered || !signedIn();
    const me = await signIn(token);
    if (signal.aborted) return;
    if (isArriving && me.encounter && !section) return location.replace(`#/fights/${me.encounter}`);
    if (section === "new" && !me.encounter) return show("New fight", header(), newFightPage());
    if (section !== "fights" || !id) return show("Fights", header(), homePage(signal));
    const opened = fight ?? (await Fight.open(id));
    if (signal.aborted) return;
    if (!fight) opened.follow();
    fight = opened;
    show(fight.view.name, fightFrame(fight, tab, signal));
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

function leaveFight() {
  fight?.close();
  fight = null;
}

/** @param {unknown} error */
function showFailure(error) {
  if (statusOf(error) === 401) {
    signOut();
    leaveFight();
    return show("Sign in", header(), signInPage("That token is not valid, or has been revoked."));
  }
  const home = h("a", { href: "#/", class: "button" }, "All fights");
  const ways = h("div", "tools", button("Try again", route, { class: "primary" }), home);
  show(
    "Not available",
    header(),
    h("main", "lone", h("h1", {}, "This page did not open"), h("p", {}, reason(error)), ways),
  );
}

/** @param {string} name @param {...import("./lib/dom.js").Child} parts */
function show(name, ...parts) {
  document.title = `${name} · Fracas`;
  fill(root, ...parts);
  scrollTo(0, 0);
}

document.body.append(root, toasts);
addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") return event.preventDefault(); // Its page has been left.
  if (statusOf(event.reason) !== undefined) event.preventDefault();
  complain(event.reason);
});
route();
