// A fight's place in its campaign: the way back, the way on, and whether the last fight has changed since.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, iconButton } from "../lib/widgets.js";
import { addressedPlace } from "../shell/address.js";
import { statusOf } from "../shell/api.js";
import { loader } from "../shell/loader.js";
import { kept } from "../writes/kept.js";
import { nextFightDialog } from "./next-fight.js";

/** @import { Fight } from "./fight.js" */
/** @typedef {{id: string, name: string, status: string}} Neighbor */

/** No record tells of a sequel or a new name, so they are asked for: often once the fight is over. */
const [POLL_WHEN_OVER, POLL] = [2000, 15_000];

/** @type {Set<string>} The fights that this person has gone back to on purpose. */
const revisited = new Set();

/** @param {string} id An address from which a player is not taken on to the sequel. */
export const lookBackAt = (id) => `#/fights/${id}?stay=1`;

/**
 * @param {Fight} fight
 * @param {AbortSignal} signal
 * @param {{mayLeave: boolean, rename: (name: string) => void}} page
 */
export function campaignStrip(fight, signal, { mayLeave, rename }) {
  const node = h("div", "campaign");
  if (addressedPlace().stay) revisited.add(fight.id);
  const isOver = () => fight.state.decided || fight.state.status === "closed";
  /** @type {Neighbor | null | undefined} It is asked for once. */
  let last;
  const read = async () => {
    const { name, previous, next, state } = await fight.api.get("", { signal });
    if (last === undefined) last = previous && (await neighbor(fight, previous.id, signal));
    const sequels = await Promise.all(/** @type {string[]} */ (next).map((id) => neighbor(fight, id, signal)));
    const drift = last && fight.seesAll ? (await fight.api.get("/previous", { signal })).lines : [];
    const standing = { isOver: state.decided || state.status === "closed", isClosed: state.status === "closed" };
    return { name, last, sequels: sequels.filter((each) => each !== null), drift, ...standing };
  };
  /** @param {Awaited<ReturnType<typeof read>>} found */
  const draw = ({ name, last, sequels, drift, isOver, isClosed }) => {
    rename(name);
    const started = sequels.findLast(({ status }) => status !== "setup");
    if (started && isClosed && mayLeave && !fight.seesAll && !revisited.has(fight.id))
      return location.replace(`#/fights/${started.id}`);
    const begin = () => nextFightDialog(fight);
    const ways = [
      last && h("a", { href: lookBackAt(last.id), class: "button quiet small back" }, icon("back"), last.name),
      ...sequels.map(({ id, name }) =>
        h("a", { href: `#/fights/${id}`, class: "button primary" }, `On to ${name}`, icon("forward")),
      ),
      fight.isGm && isOver && !sequels.length && button("Next fight", begin, { class: "primary", icon: "forward" }),
    ].filter(Boolean);
    fill(node, ways.length > 0 && h("div", "onward", ways), differs(fight, drift));
  };
  const { reload } = loader({ signal, read, draw, poll: ({ isOver }) => (isOver ? POLL_WHEN_OVER : POLL) });
  let seen = `${isOver()} ${fight.state.status}`;
  fight.watch(() => {
    const now = `${isOver()} ${fight.state.status}`;
    if (now !== seen) reload();
    seen = now;
  }, signal);
  return node;
}

/** @param {Fight} fight @param {string} id @param {AbortSignal} signal @returns {Promise<Neighbor | null>} */
async function neighbor(fight, id, signal) {
  try {
    const { name, state } = await fight.api.fracas.encounter(id).view({ signal });
    return { id, name, status: state.status };
  } catch (error) {
    if (statusOf(error) === 404) return null; // It has been deleted, or this seat came later.
    throw error;
  }
}

/** @param {Fight} fight @param {string[]} changes Once dismissed, it comes back only with other changes. */
function differs(fight, changes) {
  const [dismissed, text] = [kept(`drift ${fight.id}`), changes.join(" ")];
  if (!text || dismissed.read() === text) return null;
  const dismiss = () => {
    dismissed.write(text);
    node.remove();
  };
  const told = h(
    "span",
    {},
    "The last fight has changed since this one was set up. It would now give ",
    h("b", {}, text),
  );
  const node = h(
    "p",
    { class: "drift", role: "status" },
    icon("warning"),
    told,
    iconButton("close", "Dismiss", dismiss),
  );
  return node;
}
