// Reads the address, and shows the page that it names from a seat that reaches it.

import { Fight } from "./fight/fight.js";
import { fightFrame } from "./fight/frame.js";
import { fill, h } from "./lib/dom.js";
import { complain, toast, toasts } from "./lib/toast.js";
import { currentSeat, heldSeats, sit, statusOf, unlessRevoked } from "./shell/api.js";
import { header, seatName } from "./shell/header.js";
import { loader } from "./shell/loader.js";
import { signInPage } from "./shell/sign-in.js";
import { forgetTokens, heldTokens, holdToken, keepToToken, tabTokens, takeTokenFromAddress } from "./shell/tokens.js";
import { homePage } from "./start/home.js";
import { newFightPage } from "./start/new-fight.js";

/** @import { Seat } from "./shell/api.js" */

const root = h("div", "app");
let visit = new AbortController();
/** @type {Fight | null} The open fight outlives a change of tab, and keeps its stream. */
let fight = null;

/** @param {string | null} [offered] A token that a link or the person has just given. */
function route(offered = takeTokenFromAddress()) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (offered) holdToken(offered);
  const read = () =>
    open(offered, signal).catch((error) => {
      if (!signal.aborted && !status.isConnected) show("Not available", header(), failurePage(status));
      throw error;
    });
  const { status } = loader({ signal, read, draw() {} });
}

/** @param {string | null} offered @param {AbortSignal} signal */
async function open(offered, signal) {
  const [, section, id, tab] = location.hash.split("?")[0].split("/");
  const [isArriving, hadToken] = [!currentSeat(), Boolean(offered) || heldTokens().length > 0];
  if (offered || fight?.id !== id) leaveFight();
  const seats = await heldSeats();
  signal.throwIfAborted();
  if (!seats.length) {
    leaveFight();
    sit(undefined);
    return show("Sign in", header(), signInPage(route, hadToken && "That token is not valid, or has been revoked."));
  }
  if (section === "fights" && id) {
    fight ??= await openFromASeat(id, seats, signal);
    return show(fight.view.name, fightFrame(fight, tab, signal, { seats, takeSeat: route }));
  }
  const given = seats.find(({ token }) => token === offered);
  if (offered && !given) toast("That link is not valid, or has been revoked. Your other seats still work.", "warning");
  const seat = seats.find(({ me }) => !me.encounter) ?? seats[0];
  sit(seat);
  const invitedTo = (offered ? given : isArriving && seats.length === 1 ? seat : null)?.me.latest;
  if (invitedTo && !section) return location.replace(`#/fights/${invitedTo}`);
  const who = seat.me.encounter && seats.length > 1 ? `${seats.length} seats` : seatName(seat.me);
  if (section === "new" && !seat.me.encounter) return show("New fight", header({ who }), newFightPage());
  show("Fights", header({ who }), homePage(signal));
}

/**
 * Only Fracas knows which fights a token reaches, so each seat is tried in turn.
 * @param {string} id @param {Seat[]} seats @param {AbortSignal} signal
 */
async function openFromASeat(id, seats, signal) {
  let refusal = new Error("Your seat has been revoked. Ask your GM for a new link.");
  for (const seat of seats) {
    sit(seat);
    const opened = await unlessRevoked(seat.token, Fight.open(id)).catch((error) => {
      if (statusOf(error) !== 404) throw error;
      refusal = error;
    });
    signal.throwIfAborted();
    if (!opened) continue;
    keepToToken(seat.token);
    opened.follow();
    return opened;
  }
  throw refusal;
}

function leaveFight() {
  fight?.close();
  fight = null;
}

/** @param {HTMLElement} status */
function failurePage(status) {
  const home = h("a", { href: "#/", class: "button" }, "All fights");
  return h("main", "lone", h("h1", {}, "This page did not open"), status, h("div", "tools", home));
}

/** @param {string} name @param {...import("./lib/dom.js").Child} parts */
function show(name, ...parts) {
  document.title = `${name} · Fracas`;
  fill(root, ...parts);
  scrollTo(0, 0);
}

/** Another tab may have signed out, perhaps while this one lay in the browser's history. */
function leaveIfSignedOut() {
  const [token, held] = [currentSeat()?.token, heldTokens()];
  if (!token || held.includes(token)) return;
  forgetTokens(tabTokens().filter((own) => !held.includes(own)));
  leaveFight();
  route();
}

document.body.append(root, toasts);
addEventListener("hashchange", () => route());
addEventListener("storage", leaveIfSignedOut);
addEventListener("pageshow", leaveIfSignedOut);
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") return event.preventDefault(); // Its page has been left.
  if (statusOf(event.reason) !== undefined) event.preventDefault();
  complain(event.reason);
});
route();
