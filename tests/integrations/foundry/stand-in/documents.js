// Foundry's documents, as its typings describe them. A write goes to the server, and takes effect when it comes back.

const listeners = [];
export const Hooks = {
  on: (name, listener) => listeners.push([name, listener]),
  once: (name, listener) => Hooks.on(name, listener),
  callAll: (name, ...args) => listeners.filter(([each]) => each === name).map(([, listener]) => listener(...args)),
};

export const getProperty = (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object);

/** As in Foundry, a key is split at its dots, however deep it lies. */
function merge(into, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const [key, ...rest] = path.split(".");
    const inner = rest.length ? { [rest.join(".")]: value } : value;
    into[key] = inner?.constructor === Object ? merge(into[key] ?? {}, inner) : inner;
  }
  return into;
}

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  [Symbol.iterator] = () => this.values();
  filter = (test) => this.contents.filter(test);
  find = (test) => this.contents.find(test);
  some = (test) => this.contents.some(test);
}

const randomID = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);
const everything = new Map();
const waiting = new Map();

async function write(verb, type, parent, list, { keepId, ...options } = {}) {
  const request = randomID();
  const changes = list.map((data) => (verb === "create" && !keepId ? { ...data, _id: randomID() } : data));
  for (const { _id, author } of changes) {
    if (type === "ChatMessage" && !/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error(`${_id} is not a valid id`);
    const document = everything.get(_id);
    if (verb === "create" && document) throw new Error(`The id ${_id} exists`);
    if (verb !== "create" && !document) throw new Error(`${type} ${_id} does not exist`);
    if (!game.user.isGM && author !== game.user.id && !document?.isOwner) throw new Error("You lack permission");
  }
  const { promise, resolve } = Promise.withResolvers();
  waiting.set(request, resolve);
  const body = JSON.stringify({ request, verb, type, parent: parent?.id, changes, options, user: game.user.id });
  if (!(await fetch("/writes", { method: "POST", body })).ok) throw new Error("The server refused the write");
  return promise;
}

/** `live` is false for what happened before the page was loaded. */
export function apply({ request, verb, type, parent, changes, options = {}, user }, live) {
  const owner = everything.get(parent);
  const collection = (owner ?? game)[TYPES[type].collection];
  const documents = changes.flatMap((data) => {
    const document = verb === "create" ? new TYPES[type](data, owner) : collection.get(data._id);
    if (!document) return [];
    for (const place of [collection, everything]) {
      if (verb === "delete") place.delete(document.id);
      else place.set(document.id, document);
    }
    if (verb === "update") document.updateSource(data);
    if (live) Hooks.callAll(verb + type, document, ...(verb === "update" ? [merge({}, data)] : []), options, user);
    return document;
  });
  waiting.get(request)?.(documents);
}

class Document {
  constructor(data, parent) {
    Object.defineProperty(this, "parent", { value: parent });
    this.updateSource({ flags: {}, ...this.constructor.defaults, ...data });
  }
  get id() {
    return this._id ?? null;
  }
  get documentName() {
    return Object.keys(TYPES).find((name) => TYPES[name] === this.constructor);
  }
  updateSource(changes) {
    merge(this, changes);
  }
  getFlag = (scope, key) => this.flags[scope]?.[key];
  setFlag = (scope, key, value) => this.update({ flags: { [scope]: { [key]: value } } });
  update = (changes, options) =>
    write("update", this.documentName, this.parent, [{ ...changes, _id: this.id }], options);
  delete = (options) => write("delete", this.documentName, this.parent, [{ _id: this.id }], options);
  createEmbeddedDocuments = (type, list, options) => write("create", type, this, list, options);
  updateEmbeddedDocuments = (type, list, options) => write("update", type, this, list, options);
  deleteEmbeddedDocuments = (type, ids, options) => write("delete", type, this, ids.map(byId), options);
}

const byId = (_id) => ({ _id });
const plain = (collection) => Object.assign(class extends Document {}, { collection });

class User extends Document {
  static collection = "users";
  static defaults = { isGM: false, active: false };
  get isActiveGM() {
    return this === game.users.activeGM;
  }
}

/** An unlinked token's actor is an actor of its own, which shares `base`'s id in a speaker. */
class Actor extends Document {
  static collection = "actors";
  effects = new Collection();
  items = new Collection();
  testUserPermission = (user, level) => level === "OWNER" && (user.isGM || user.id === this.owner);
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
}

class Token extends Document {
  static collection = "tokens";
  static defaults = { hidden: false, disposition: -1 };
  get actor() {
    return game.actors.get(this.actorId) ?? null;
  }
}

class Combat extends Document {
  static collection = "combats";
  static defaults = { round: 0, turn: null };
  combatants = new Collection();
  scene = { name: "The ford" };
  get turns() {
    const rank = (each) => each.initiative ?? -Infinity;
    return this.combatants.contents.sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
  }
}

class Combatant extends Document {
  static collection = "combatants";
  static defaults = { sceneId: "scene", initiative: null, hidden: false, defeated: false };
  get token() {
    return game.tokens.get(this.tokenId) ?? null;
  }
  get name() {
    return this.token.name;
  }
  get actor() {
    return this.token.actor;
  }
  get actorId() {
    return this.actor.base ?? this.actor.id;
  }
}

export class ChatMessage extends Document {
  static collection = "messages";
  static defaults = {
    content: "",
    flavor: "",
    whisper: [],
    blind: false,
    rolls: [],
    speaker: { scene: null, token: null, actor: null },
  };

  static async create(data, options) {
    const source = { ...data, author: game.user.id, rolls: (data.rolls ?? []).map((roll) => JSON.stringify(roll)) };
    const draft = new ChatMessage(source);
    if (Hooks.callAll("preCreateChatMessage", draft, data, options, game.user.id).includes(false)) return undefined;
    return (await write("create", "ChatMessage", undefined, [{ ...source, flags: draft.flags }], options))[0];
  }
  static updateDocuments = (list, options) => write("update", "ChatMessage", undefined, list, options);
  static deleteDocuments = (ids, options) => write("delete", "ChatMessage", undefined, ids.map(byId), options);
  static getSpeaker = ({ token }) => ({ scene: "scene", token: token.id, actor: token.actorId, alias: token.name });

  constructor(data) {
    super(data);
    this.author = game.users.get(data.author) ?? null;
    this.rolls = this.rolls.map((text) => ({ ...JSON.parse(text), toJSON: () => JSON.parse(text) }));
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isOwner() {
    return this.isAuthor;
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
  /** Everyone is shown that a private roll was made. */
  get visible() {
    return this.rolls.length > 0 || this.isContentVisible;
  }
}

const [Item, ActiveEffect, Setting] = ["items", "effects", "worldSettings"].map(plain);
const TYPES = { User, Actor, Item, ActiveEffect, Token, Combat, Combatant, ChatMessage, Setting };
export const setWorldSetting = (_id, value) =>
  write(game.worldSettings.has(_id) ? "update" : "create", "Setting", undefined, [{ _id, value }], { keepId: true });
