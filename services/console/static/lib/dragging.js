// Putting a list in another order.

import { complain } from "./toast.js";

const KIND = "application/x-fracas-id";

/** @param {string[]} ids @param {string} id @param {number} to Kept within the list. */
export const moved = (ids, id, to) => ids.filter((each) => each !== id).toSpliced(Math.max(0, to), 0, id);

/**
 * The props of an item that can be dragged, and that others can be dropped on.
 * @param {string} id @param {(dropped: string) => unknown} take
 * @returns {import("./dom.js").Props}
 */
export function draggable(id, take) {
  /** @param {DragEvent} event @param {boolean} isOver */
  const mark = (event, isOver) => {
    if (!event.dataTransfer?.types.includes(KIND)) return;
    event.preventDefault();
    /** @type {Element} */ (event.currentTarget).classList.toggle("over", isOver);
  };
  return {
    draggable: "true",
    ondragstart: (/** @type {DragEvent} */ { dataTransfer }) => dataTransfer?.setData(KIND, id),
    ondragover: (event) => mark(event, true),
    ondragleave: (event) => mark(event, false),
    async ondrop(/** @type {DragEvent} */ event) {
      mark(event, false);
      const dropped = event.dataTransfer?.getData(KIND);
      try {
        if (dropped && dropped !== id) await take(dropped);
      } catch (error) {
        complain(error);
      }
    },
  };
}
