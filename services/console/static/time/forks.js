// The family of forks, and any two of them side by side.

import { fill, h } from "../lib/dom.js";
import { coalesced } from "../lib/tasks.js";
import { panel, select } from "../lib/widgets.js";
import { comparison } from "./comparison.js";
import { familyTree, flattened } from "./tree.js";

/** @param {import("../fight/fight.js").Fight} fight @param {AbortSignal} signal */
export function forksPage(fight, signal) {
  const page = h("main", "stack wide");
  fight.api.get("/forks", { signal }).then((root) => {
    const family = flattened(root);
    const toTimeline = h("a", { href: `#/fights/${fight.id}/timeline` }, "the timeline");
    const none = h("p", "empty", "There are no forks yet. On ", toTimeline, ", a GM can fork the fight at any record.");
    fill(
      page,
      panel("Family", null, familyTree(family, fight.id)),
      family.length > 1 ? compare(fight, family, signal) : none,
    );
  });
  return page;
}

/**
 * @param {import("../fight/fight.js").Fight} fight
 * @param {import("./tree.js").Branch[]} family
 * @param {AbortSignal} signal
 */
function compare(fight, family, signal) {
  const options = family.map(/** @returns {[string, string]} */ ({ id, name }, index) => [id, `${index + 1}. ${name}`]);
  const parent = family.find(({ id }) => id === fight.view.parent?.id);
  const [first, second] = parent ? [parent.id, fight.id] : [fight.id, family.find(({ id }) => id !== fight.id)?.id];
  const result = h("div", "padded stack");
  const onchange = coalesced(async () => fill(result, await comparison(fight.system, left.value, right.value, signal)));
  const left = select(options, first, { "aria-label": "On the left", onchange });
  const right = select(options, second, { "aria-label": "On the right", onchange });
  onchange();
  return panel("Compare", null, h("div", "padded pair pickers", left, right), result);
}
