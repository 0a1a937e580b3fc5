// The family of forks, and any two of them side by side.

import { fill, h } from "../lib/dom.js";
import { panel, select } from "../lib/widgets.js";
import { addressedPlace, keepPlace } from "../shell/address.js";
import { loader } from "../shell/loader.js";
import { comparison, readPair } from "./comparison.js";
import { familyTree, flattened } from "./tree.js";

/** @import { Fight } from "../fight/fight.js" */
/** @import { Branch } from "./tree.js" */

/** @param {Fight} fight @param {AbortSignal} signal */
export function forksPage(fight, signal) {
  const [tree, pickers, result] = [h("div"), h("div", "padded pair pickers"), h("div", "padded stack")];
  const toTimeline = h("a", { href: `#/fights/${fight.id}/timeline` }, "the timeline");
  const none = h("p", "empty", "There are no forks yet. On ", toTimeline, ", a GM can fork the fight at any record.");
  const [compare, below] = [panel("Compare", null, pickers, result), h("div")];
  /** @type {Branch[]} The two that are compared. */
  let pair = [];

  const compared = loader({
    signal,
    read: async () => (pair[0] === pair[1] ? null : readPair(pair[0].id, pair[1].id, signal)),
    draw: (two) => fill(result, two ? comparison(fight.system, two) : h("p", "empty", "Choose two that differ.")),
  });
  /** @param {Branch[]} family */
  const choose = (family) => {
    pair = chosen(fight, family);
    compared.reload();
  };
  /** @param {Branch[]} family @param {"left" | "right"} hand @param {Branch} branch */
  const picker = (family, hand, { id }) => {
    const options = family.map(/** @returns {[string, string]} */ ({ id, name }, n) => [id, `${n + 1}. ${name}`]);
    const list = select(options, id, { "aria-label": `On the ${hand}`, "data-key": hand });
    list.addEventListener("change", () => {
      keepPlace({ left: pair[0].id, right: pair[1].id, [hand]: list.value });
      choose(family);
    });
    return list;
  };
  /** @param {Branch} root It has each fork's latest record, so it changes whenever the comparison would. */
  const draw = (root) => {
    const family = flattened(root);
    choose(family);
    fill(tree, familyTree(family, fight.id));
    fill(pickers, picker(family, "left", pair[0]), picker(family, "right", pair[1]));
    fill(below, family.length > 1 ? compare : none);
  };
  const read = () => fight.api.get("/forks", { signal });
  const { status } = loader({ signal, read, draw, follows: fight, poll: () => 2000 });
  pickers.after(compared.status);
  return h("main", "stack wide", panel("Family", null, status, tree), below);
}

/** @param {Fight} fight @param {Branch[]} family The two in the address, or else this fight and its nearest kin. */
function chosen(fight, family) {
  const named = (/** @type {string | undefined} */ id) => family.find((branch) => branch.id === id);
  const [place, own, parent] = [addressedPlace(), named(fight.id) ?? family[0], named(fight.view.parent?.id)];
  const [left, right] = parent ? [parent, own] : [own, family.find((branch) => branch !== own) ?? own];
  return [named(place.left) ?? left, named(place.right) ?? right];
}
