/**
 * Runs `task` one at a time. Calls made while it runs share one more run, so the last word is always fresh.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>}
 */
export function coalesced(task) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let next = null;
  return () => {
    next ??= running.then(() => {
      next = null;
      const run = task();
      running = run.catch(() => {});
      return run;
    });
    return next;
  };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
