// The shapes that the console reads. /openapi.json describes them in full.

/** @typedef {Record<string, any>} Json */
/** @typedef {import("/fracas.js").Action} Action */
/** @typedef {import("/fracas.js").LogRecord} LogRecord */
/** @typedef {import("/fracas.js").Prompt} Prompt */

/**
 * @typedef {object} Keywords
 * @property {string} [$ref]
 * @property {Record<string, Schema>} [$defs]
 * @property {Schema[]} [anyOf]
 * @property {string} [type]
 * @property {string} [description]
 * @property {any} [default]
 * @property {any[]} [examples]
 * @property {string[]} [enum]
 * @property {string[]} [labels] The console's own: what each of `enum` is called.
 * @property {string} [blank] The console's own: what choosing none of `enum` is called.
 * @property {string} [pattern]
 * @property {number} [maxLength]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema | boolean} [additionalProperties]
 *
 * @typedef {{"x-by"?: "gm" | "combatant" | "player", "x-no-defense"?: boolean}} ActionKeywords
 * @typedef {Keywords & ActionKeywords & {[name in "x-combatants" | "x-weapons" | "x-rolls" | "x-gm"]?: string[]}} Schema
 */

/**
 * @typedef {{label: string, path: string}} Reading
 * @typedef {"blow" | "hold" | "lock"} TieKind
 *
 * @typedef {object} Display
 * @property {(Reading & {full: string})[]} bars
 * @property {Reading[]} pips
 * @property {Reading[]} conditions
 * @property {Reading[]} traits
 * @property {{kind: TieKind, at: string, source: string, target?: string, score?: string, names: string[]}[]} ties
 * @property {string | null} near
 * @property {string | null} weapons
 */

/**
 * @typedef {object} System
 * @property {string} name
 * @property {string} title
 * @property {string[]} tracks
 * @property {Record<string, string | null>} purposes
 * @property {Schema} sheet
 * @property {Schema} options
 * @property {Record<string, Schema>} adjustable
 * @property {Record<string, Schema>} actions
 * @property {Display} display
 * @property {{moves: Json[], conditions: Json[], saves: Json[]}} stock
 */

/**
 * A veiled combatant has no side, sheet or tracks.
 * @typedef {{id: string, name: string, status: string, health: string, visibility: string} & Json} Combatant
 */

/**
 * @typedef {object} CommonState
 * @property {string} system
 * @property {string} status
 * @property {number} round
 * @property {string | null} turn
 * @property {string[]} order
 * @property {boolean} decided
 * @property {string | null} winner
 * @property {boolean} waiting_on_gm
 * @property {Prompt[]} prompts
 * @property {{kind: string, holder: string, held: string, weapon?: string, score: number}[]} entanglements
 * @property {{attacker: string, defender: string, ties: number}[]} locks
 * @property {Record<string, Combatant>} combatants
 *
 * @typedef {CommonState & Json} State
 * @typedef {{id: string, name: string, seq: number, hash: string, state: State} & Json} View
 * @typedef {{id: string, kind: string, role: string, label: string | null, encounter: string | null, latest: string | null, combatants: string[]}} Me
 */

/**
 * A part of a form.
 * @typedef {object} Field
 * @property {HTMLElement} node
 * @property {() => any} read Undefined when nothing is given.
 * @property {(path: string[], detail: string) => boolean} blame Shows an error, if it has a place for it.
 */

export {};
