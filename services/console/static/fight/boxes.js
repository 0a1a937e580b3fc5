// The boxes in which the draft is typed. Each shows what the draft holds, wherever that was typed.

import { labelled } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { resolved } from "../forms/schema.js";
import { h } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { title } from "../lib/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Field } from "../types.js" */

/** One place's boxes. Each is made once, so it keeps its focus when the place is drawn again. */
export class Boxes {
  #fight;
  /** @type {Map<string, Field & {input: HTMLInputElement | HTMLTextAreaElement}>} */
  #made = new Map();

  /** @param {Fight} fight @param {AbortSignal} signal */
  constructor(fight, signal) {
    this.#fight = fight;
    fight.draft.watch(() => this.#refresh(), signal);
  }

  note() {
    return this.#box("note", "Emote or note", "emote", () => h("textarea", { rows: 2 }));
  }

  modifier() {
    return this.#box("modifier", "Modifier", "number", () => textBox("0"));
  }

  /** @param {string} key As in the action's `rolls`. @param {string | null} [formula] @param {string} [label] */
  dice(key, formula, label) {
    const [purpose, whose] = key.split(".").reverse();
    const usual = whose ? `${this.#fight.nameOf(whose)}: ${title(purpose).toLowerCase()}` : title(purpose);
    const box = this.#box(`rolls.${key}`, label ?? usual, "number", () => textBox(""));
    box.input.placeholder = formula ?? this.#fight.system.purposes[purpose] ?? "dice";
    return box;
  }

  /** @param {HTMLElement} node @param {Record<string, Field>} [others] @returns {Field} Takes the API's complaints. */
  within(node, others = {}) {
    const rest = group(others, node);
    /** @type {Field["blame"]} */
    const blame = (path, detail) => {
      const box = this.#made.get(path.join(".")) ?? this.#made.get(path.slice(0, 2).join("."));
      return box?.node.isConnected ? box.blame([], detail) : rest.blame(path, detail);
    };
    return { ...rest, blame };
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {string} look
   * @param {() => HTMLInputElement | HTMLTextAreaElement} make
   */
  #box(name, label, look, make) {
    let box = this.#made.get(name);
    if (!box) {
      const input = make();
      input.addEventListener("input", () => this.#fight.draft.set(name, input.value));
      box = { ...labelled(label, input, () => undefined), input };
      box.node.classList.add(look);
      this.#made.set(name, box);
      this.#refresh();
    }
    return box;
  }

  #refresh() {
    const { typed } = this.#fight.draft;
    for (const [name, { input }] of this.#made) {
      if (input.value !== (typed[name] ?? "")) input.value = typed[name] ?? "";
      input.readOnly = this.#fight.isWriting; // What is typed now would be cleared with what was sent.
    }
  }
}

/** @param {string} placeholder */
const textBox = (placeholder) => h("input", { type: "text", autocomplete: "off", placeholder });

/**
 * A field that the person may change before they pick a target, such as a shot's range.
 * @param {Fight} fight @param {string} type @param {string} name @param {string} usual
 */
export function askedField({ draft, system }, type, name, usual) {
  const { properties = {}, $defs = {} } = system.actions[type];
  const options = (resolved(properties[name], $defs).enum ?? [usual]).map(
    /** @returns {[string, string]} */ (value) => [value, title(value)],
  );
  const list = select(options, draft.under("asks")[name] ?? usual, {
    onchange: () => draft.set(`asks.${name}`, list.value === usual ? "" : list.value),
  });
  return labelled(title(name), list, () => list.value);
}
