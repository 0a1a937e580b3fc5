// The fights of every seat that the browser holds, in their campaigns, with their search.

import { lookBackAt } from "../fight/campaign.js";
import { fill, h } from "../lib/dom.js";
import { button, chip, menu, select } from "../lib/widgets.js";
import { counted, when } from "../lib/words.js";
import { addressedPlace, keepPlace } from "../shell/address.js";
import { apiOf, heldSeats, session, unlessRevoked } from "../shell/api.js";
import { seatName } from "../shell/header.js";
import { loader } from "../shell/loader.js";
import { keepingTools, trashPanel } from "./keeping.js";

/** @import { Seat } from "../shell/api.js" */
/** @import { Json } from "../types.js" */

/** @type {[string, string][]} */
const STATUSES = [
  ["", "All"],
  ["setup", "Not begun"],
  ["active", "Begun"],
  ["closed", "Closed"],
];

/** @param {AbortSignal} signal */
export function fightList(signal) {
  const [list, foot, place] = [h("ul", "fights"), h("div", "foot"), addressedPlace()];
  let pages = 1;
  const asked = () => ({ q: search.value.trim(), status: status.value || null, archived: archived.checked || null });
  const read = async () => {
    const query = asked();
    return { query, ...(await findFights(query, pages, signal)) };
  };
  /** @param {Awaited<ReturnType<typeof read>>} found */
  const draw = ({ query, fights, hasMore }) => {
    const campaigns = Map.groupBy(fights, ({ campaign }) => campaign).values();
    const drawRow = (/** @type {Json} */ fight) => row(fight, reload);
    fill(
      list,
      ...[...campaigns].map((own) => (own.some(({ previous }) => previous) ? series(own, drawRow) : own.map(drawRow))),
    );
    const none = query.q || query.status ? "No fight matches that." : "No fights yet.";
    fill(foot, hasMore ? button("Show more", () => show(pages + 1)) : !fights.length && h("p", "empty", none));
  };
  const fights = loader({ signal, read, draw, poll: () => 3000 * pages });
  const trash = session().me.encounter ? null : trashPanel(signal, fights.reload);
  const reload = async () => void (await Promise.all([fights.reload(), trash?.reload()]));
  const show = (/** @type {number} */ count) => {
    pages = count;
    return fights.reload();
  };
  const oninput = () => {
    keepPlace(asked());
    show(1);
  };
  const search = h("input", {
    type: "search",
    value: place.q,
    placeholder: "Search by name",
    "aria-label": "Search",
    maxlength: 200,
    oninput,
  });
  const status = select(STATUSES, place.status, { "aria-label": "Status", oninput });
  const archived = h("input", { type: "checkbox", checked: Boolean(place.archived), oninput });
  const heading = h(session().me.encounter ? "h1" : "h2", {}, "Your fights");
  return h(
    "section",
    "stack",
    h("header", {}, heading, h("div", "tools", search, status, h("label", "archived", archived, "Archived too"))),
    fights.status,
    h("div", "panel", list, foot),
    trash?.node,
  );
}

/**
 * Newest first. A fight that several seats reach is listed once, with the seat that would open it.
 * @param {Json} query @param {number} pages @param {AbortSignal} signal
 */
async function findFights(query, pages, signal) {
  const reading = (await heldSeats()).map((seat) => unlessRevoked(seat.token, fightsOf(seat, query, pages, signal)));
  const lists = (await Promise.all(reading)).flatMap((list) => list ?? []);
  const byId = Map.groupBy(
    lists.flatMap(({ fights }) => fights),
    ({ id }) => id,
  );
  const fights = [...byId.values()].map(([first]) => first).sort((a, b) => b.created.localeCompare(a.created));
  return { fights, hasMore: lists.some(({ cursor }) => cursor) };
}

/** @param {Seat} seat @param {Json} query @param {number} pages @param {AbortSignal} signal */
async function fightsOf({ api, me, token }, query, pages, signal) {
  /** @type {{fights: Json[], cursor?: string | null}} */
  const found = { fights: [] };
  for (let page = 0; page < pages && found.cursor !== null; page++) {
    const asked = { ...query, limit: 30, cursor: found.cursor };
    const { encounters, next } = await api.get("/encounters", { query: asked, signal });
    found.fights.push(...encounters.map((/** @type {Json} */ fight) => ({ ...fight, me, token })));
    found.cursor = next;
  }
  return found;
}

/** @param {Json[]} fights Of one campaign, newest first. @param {(fight: Json) => HTMLElement} drawRow */
function series(fights, drawRow) {
  const count = counted(fights.filter(({ parent }) => !parent).length, "fight");
  return h("li", "series", h("p", "caption", `Campaign · ${count}`), h("ul", {}, fights.map(drawRow)));
}

/** @param {Json} fight @param {() => Promise<void>} reload */
function row(fight, reload) {
  const { id, name, system, parent, imported, archived, updated, combatants, me, token } = fight;
  const played = session().systems.find((each) => each.name === system)?.title ?? `${system} (not installed)`;
  const names = new Map(combatants.map((/** @type {Json} */ { id, name }) => [id, name]));
  const seat = { ...me, combatants: me.combatants.filter((/** @type {string} */ id) => names.has(id)) };
  const whose = me.encounter && seatName(seat, (id) => names.get(id));
  const marks = [parent && "fork", imported && "imported", archived && "archived", whose];
  const chips = marks.map((mark) => mark && [chip(mark, "outline"), " "]);
  return h(
    "li",
    {},
    h(
      "a",
      { href: fight.next.length ? lookBackAt(id) : `#/fights/${id}`, "data-key": id },
      h("span", "title", h("b", {}, name), chips),
      progress(fight, combatants),
      h("span", "muted cast", [played, [...names.values()].join(", ")].filter(Boolean).join(" · ")),
      h("time", { class: "muted", datetime: updated }, when(updated)),
    ),
    me.role === "gm" && menu(`More for ${name}`, keepingTools(apiOf(token).encounter(id), fight, reload), "quiet"),
  );
}

/** @param {Json} standing @param {Json[]} combatants */
function progress({ status, round, winner, awaits_you: awaitsYou }, combatants) {
  if (awaitsYou) return chip("your move", "bad");
  if (winner) return chip(`won by ${combatants.find(({ id }) => id === winner)?.name ?? winner}`, "good");
  return status === "active" ? chip(`round ${round}`, "accent") : chip(status === "setup" ? "not begun" : status);
}
