// The action that a person is putting together. The quick buttons, the roll prompt and the full form all edit and send it.

import { FracasError } from "/fracas.js";
import { blowsOf } from "../board/ties.js";
import { diceFault, readDice } from "../forms/dice.js";
import { title } from "../lib/words.js";
import { kept } from "../writes/kept.js";
import { MovedOn } from "./moved-on.js";

/** @import { Fight } from "./fight.js" */
/** @import { Action, Json, State, System, View } from "../types.js" */

/**
 * @typedef {object} Stored
 * @property {Record<string, string>} typed As it stands in the boxes: `note`, `modifier`, `rolls.KEY`, `asks.FIELD`,
 *   and the full form's fields as JSON in `form`.
 * @property {{seq: number, questions: Record<string, string>, isLost?: boolean}} began What the page showed at the first
 *   keystroke, and whether the log has lost records since.
 */

export class Draft {
  #fight;
  #name;
  #kept;
  #changes = new EventTarget();

  /** @param {Fight} fight */
  constructor(fight) {
    this.#fight = fight;
    this.#name = `draft ${fight.id}`;
    this.#kept = kept(this.#name);
  }

  /** @returns {Stored | null} Read each time, since another tab may edit or send it. */
  get #stored() {
    return this.#kept.read();
  }

  get typed() {
    return this.#stored?.typed ?? {};
  }

  get isBlank() {
    return !this.#stored;
  }

  /** @param {string} group @returns {Record<string, string>} Those of `rolls` or of `asks`. */
  under(group) {
    const found = Object.entries(this.typed).filter(([name]) => name.startsWith(`${group}.`));
    return Object.fromEntries(found.map(([name, text]) => [name.slice(group.length + 1), text]));
  }

  /** @param {string} name @param {string} text */
  set(name, text) {
    const entries = Object.entries({ ...this.typed, [name]: text }).filter(([, each]) => each);
    this.#store(Object.fromEntries(entries), this.#stored?.began);
  }

  discard() {
    this.#store({});
  }

  /** The person has seen what changed, and means the draft for the fight as it stands. */
  renew() {
    this.#store(this.typed);
  }

  /** Its seq and its prompts may now name other records, so Fracas could not tell that it is late. */
  markLost() {
    const stored = this.#stored;
    if (stored) this.#store(stored.typed, { ...stored.began, isLost: true });
  }

  /** @param {string} [actor] Whether what is asked of them has changed since the draft was begun. */
  isOvertaken(actor = "") {
    const stored = this.#stored;
    if (!stored) return false;
    return stored.began.isLost || stored.began.questions[actor] !== questionsOf(this.#fight.state)[actor];
  }

  /** @param {() => void} draw Called now, and when the draft or the fight changes. @param {AbortSignal} signal */
  watch(draw, signal) {
    this.#changes.addEventListener("change", draw, { signal });
    addEventListener("storage", ({ key }) => key === this.#kept.key && draw(), { signal });
    this.#fight.watch(draw, signal);
  }

  /** @param {Action} choice Declares it with all that was typed. The draft is spent only if that is accepted. */
  async send(choice) {
    const { system } = this.#fight;
    const { note = "", modifier = "" } = this.typed;
    const action = {
      ...choice,
      note: note.trim() || undefined,
      modifier: readNumber(modifier),
      rolls: readRolls(system, choice, this.under("rolls")),
      expected_seq: this.isOvertaken(choice.actor) ? this.#stored?.began.seq : undefined,
    };
    try {
      if (this.#stored?.began.isLost) throw new MovedOn("Records were lost after you began this.");
      await this.#fight.act(action, { draft: this.#name });
    } catch (error) {
      if (error instanceof MovedOn) this.renew();
      throw error;
    }
  }

  /** @param {Stored["typed"]} typed @param {Stored["began"]} [began] */
  #store(typed, began = position(this.#fight.view)) {
    if (Object.keys(typed).length) this.#kept.write({ typed, began });
    else this.#kept.remove();
    this.#changes.dispatchEvent(new Event("change"));
  }
}

/** @param {View} view */
const position = ({ seq, state }) => ({ seq, questions: questionsOf(state) });

/** @param {State} state @returns {Record<string, string>} What each combatant is asked. A ruling changes none of it. */
function questionsOf(state) {
  const { prompts, round, turn } = state;
  if (prompts.length || !turn) return Object.fromEntries(prompts.map(({ combatant, id }) => [combatant, id]));
  return { [turn]: JSON.stringify([round, blowsOf(state).filter(({ to }) => to === turn)]) };
}

/** @param {string} typed What is not a whole number is left for the API to refuse. */
function readNumber(typed) {
  const text = typed.normalize("NFKC").replace(/\s/g, "").replace(/[−–—]/g, "-");
  return /^[+-]?\d+$/.test(text) ? Number(text) : text || undefined;
}

/** @param {System} system @param {Action} action @param {Record<string, string>} typed @returns {Json | undefined} */
function readRolls(system, action, typed) {
  const rolls = Object.entries(typed).flatMap(([key, text]) => {
    const formula = system.purposes[key.slice(key.lastIndexOf(".") + 1)] ?? "";
    const dice = readDice(text, formula);
    if (dice === undefined) return [];
    const detail = diceFault(dice, formula) ?? strayFault(system, action, key, typed);
    if (!detail) return [[key, dice]];
    throw new FracasError({ status: 422, code: "bad_roll", detail, errors: [{ field: `rolls.${key}`, detail }] });
  });
  return rolls.length ? Object.fromEntries(rolls) : undefined;
}

/**
 * The API passes over a die that belongs to another action, and would roll in place of the one on the table.
 * @param {System} system @param {Action} action @param {string} key @param {Record<string, string>} typed
 */
function strayFault({ actions }, { type }, key, typed) {
  const wanted = actions[type]["x-rolls"] ?? [];
  const isAnothers = !wanted.includes(key) && Object.values(actions).some((each) => each["x-rolls"]?.includes(key));
  if (!isAnothers || !wanted.length || wanted[0] in typed) return undefined;
  return `Not used by ${title(type)}. Type it under ${title(wanted[0])}, or clear it.`;
}
