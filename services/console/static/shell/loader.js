// How every part of a page that shows something from the API loads, fails, tries again and stays fresh.

import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { coalesced } from "../lib/tasks.js";
import { reason } from "../lib/toast.js";
import { button } from "../lib/widgets.js";
import { isOutage } from "./api.js";

const [RETRY_AFTER, LONGEST_CLICK] = [2000, 2000];

/** @type {Promise<unknown> | undefined} A click is lost if its button is redrawn between press and release. */
let pressed;
addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Element && target.closest("a, button, summary"))) return;
  pressed = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_CLICK);
  });
});

/**
 * Reads now, and again whenever there may be news. What was drawn stays while a read fails.
 * @template Answer
 * @param {object} part
 * @param {AbortSignal} part.signal Ends it.
 * @param {() => Promise<Answer>} part.read One runs at a time. Its answer must be plain data.
 * @param {(answer: Answer) => unknown} part.draw Called only for an answer that differs from the last.
 * @param {import("../fight/fight.js").Fight} [part.follows] Read again after each of this fight's records.
 * @param {(answer: Answer) => number | false} [part.poll] Milliseconds to the next read, for what no stream tells of.
 * @param {string} [part.waiting] Shown until the first answer.
 * @returns {{status: HTMLElement, reload: () => Promise<void>}} Put `status` in the page: it says why a read failed.
 */
export function loader({ signal, read, draw, follows, poll, waiting }) {
  const status = h("div", { class: "loader", role: "status" }, waiting && h("p", "muted", waiting));
  /** @type {string | undefined} */
  let drawn;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {number | false | undefined} delay */
  const reloadAfter = (delay) => {
    if (delay) timer = setTimeout(reloadInSight, delay);
  };
  const reloadInSight = () => {
    if (document.hidden) document.addEventListener("visibilitychange", reload, { once: true, signal });
    else reload();
  };
  const reload = coalesced(async () => {
    clearTimeout(timer);
    if (signal.aborted) return;
    try {
      const answer = await read();
      await pressed;
      if (signal.aborted) return;
      const text = JSON.stringify([answer]);
      if (text !== drawn) draw(answer);
      drawn = text;
      fill(status);
      reloadAfter(poll?.(answer));
    } catch (error) {
      if (signal.aborted) return;
      const remedy = isOutage(error) ? "Trying again…" : button("Try again", reload, { class: "small" });
      fill(status, h("p", "trouble", icon("warning"), h("span", {}, reason(error)), remedy));
      reloadAfter(isOutage(error) && RETRY_AFTER);
    }
  });

  let seen = follows?.view.seq;
  follows?.watch(() => {
    if (follows.view.seq !== seen) reload();
    seen = follows.view.seq;
  }, signal);
  queueMicrotask(reload); // By then the caller has made whatever `read` and `draw` use.
  return { status, reload };
}
