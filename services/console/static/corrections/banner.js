// A correction that stopped halfway: what is asked, and the ways to go on.

import { fill, h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { counted, plain } from "../lib/words.js";
import { loader } from "../shell/loader.js";
import { preview, questionsOf, textOf } from "./outlook.js";

/** @import { Fight } from "../fight/fight.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function carryBanner(fight, signal) {
  const node = h("section", { class: "carrying", "aria-label": "A correction is under way", "aria-live": "polite" });
  /** @param {number | null} from The banner may go, so the focus goes on to what play then waits on. */
  const carryFrom = async (from) => {
    await fight.post("/carry", { from });
    /** @type {HTMLElement | null} */ (document.querySelector(".call"))?.focus({ preventScroll: true });
  };
  const read = async () => {
    const { to_carry: rest, state } = fight.view;
    if (!rest || !fight.runs) return { rest: state.status !== "closed" && rest };
    const seen = await preview(fight, "/carry", { from: rest.from }, signal);
    const { stopped, unrolled } = seen.amendment ?? {};
    const isStuck = stopped?.from === rest.from && !unrolled;
    const obstacle = seen.refusal ?? (isStuck && (questionsOf(state).join(" ") || plain(stopped.detail)));
    return { rest, obstacle, text: await textOf(fight, rest.from) };
  };
  /** @param {Awaited<ReturnType<typeof read>>} answer */
  const draw = ({ rest, obstacle, text }) => {
    node.hidden = !rest;
    if (!rest) return;
    if (!fight.runs)
      return fill(
        node,
        h("p", {}, h("b", {}, "The GM is correcting the fight. "), "What came after will be played again."),
      );
    /** @param {string} label @param {number | null} from @param {import("../lib/dom.js").Props} props */
    const carry = (label, from, props) => button(label, () => carryFrom(from), { "data-action": "carry", ...props });
    fill(
      node,
      h("h2", {}, `A correction has ${counted(rest.left, "action")} left to carry`),
      h("p", {}, obstacle || "Nothing stands in the way."),
      h("p", "muted", `Next is record ${rest.from}:`, h("q", {}, text)),
      h(
        "div",
        "tools",
        carry("Carry on", rest.from, { class: obstacle ? undefined : "primary", disabled: Boolean(obstacle) }),
        carry("Skip that one", rest.next, {}),
        rest.next && carry("Give up the rest", null, { class: "quiet" }),
      ),
    );
  };
  node.hidden = true;
  return [node, loader({ signal, read, draw, follows: fight }).status];
}
