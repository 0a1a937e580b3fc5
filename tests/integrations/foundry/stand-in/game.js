// As much of a Foundry client as the module uses. `?user=` says who is at this browser.

import { apply, ChatMessage, Collection, getProperty, Hooks, setWorldSetting } from "./documents.js";

const html = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content.firstChild;
const escapeHTML = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A test scripts the dice through `faces`. When it runs out, they show 1. */
class Roll {
  constructor(formula) {
    this.formula = formula;
  }
  async evaluate() {
    this.terms = this.formula.split(" + ").map((term) => {
      const [, number, sides] = /^(\d+)d(\d+|f)$/.exec(term);
      const results = Array.from({ length: number }, () => ({ result: faces.shift() ?? 1, active: true }));
      return sides === "f" ? { class: "FateDie", faces: 3, results } : { class: "Die", faces: Number(sides), results };
    });
    return this;
  }
  toJSON() {
    const total = this.terms.flatMap(({ results }) => results).reduce((sum, { result }) => sum + result, 0);
    return { class: "Roll", formula: this.formula, terms: this.terms, total, evaluated: true };
  }
}

/** The content is copied as markup. The answer is the form's values, or null if it is closed. */
function input({ window: { title }, content, ok }) {
  const dialog = html(`<dialog open aria-label="${title}"><form method="dialog">${content.innerHTML ?? content}
    <button value="ok">${ok.label}</button><button>Dismiss</button></form></dialog>`);
  document.body.append(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue ? Object.fromEntries(new FormData(dialog.firstChild)) : null);
      dialog.remove();
    };
  });
}
const confirm = async (config) => Boolean(await input({ ...config, ok: { label: "Yes" } }));

const registered = new Map();
const settings = {
  register: (scope, key, config) => registered.set(`${scope}-${key}`, config),
  get(scope, key) {
    const [id, config] = [`${scope}-${key}`, registered.get(`${scope}-${key}`)];
    const stored = config.scope === "client" ? localStorage.getItem(id) : game.worldSettings.get(id)?.value;
    return stored ? JSON.parse(stored) : config.default;
  },
  async set(scope, key, value) {
    const id = `${scope}-${key}`;
    if (registered.get(id).scope !== "client") return setWorldSetting(id, JSON.stringify(value));
    localStorage.setItem(id, JSON.stringify(value));
    registered.get(id).onChange?.(value);
  },
};
for (const verb of ["create", "update"]) Hooks.on(`${verb}Setting`, ({ id }) => registered.get(id).onChange?.());

/** Foundry makes links and rolls of these, wherever they stand in a message's text. */
const enrich = (content) => content.replace(/\[\[.*?\]\]|@\w+\[.*?\]|https?:\/\/\S+/g, '<a class="enriched">$&</a>');

function renderMessage(message) {
  if (!message.visible) return;
  const dice = message.rolls.map((roll) => `${roll.formula} = ${roll.total}`).join();
  const content = message.isContentVisible ? `${message.flavor} ${enrich(message.content)}${dice}` : "rolled privately";
  const node = html(`<li class="chat-message ${message.whisper.length ? "whisper" : ""}" id="message-${message.id}">
    <header>${escapeHTML(message.speaker.alias ?? message.author.name)}</header>
    <div class="message-content">${content}</div></li>`);
  Hooks.callAll("renderChatMessageHTML", message, node, {});
  const old = document.getElementById(node.id);
  if (old) old.replaceWith(node);
  else document.getElementById("chat").append(node);
}

const tracker = {
  get viewed() {
    return game.combats.contents.at(-1) ?? null;
  },
  render() {
    const rows = (this.viewed?.turns ?? []).filter((each) => game.user.isGM || !each.hidden);
    document.querySelector(".combat-tracker").innerHTML = rows.map(({ name }) => `<li>${escapeHTML(name)}`).join("");
    Hooks.callAll("renderCombatTracker", this, document.getElementById("combat"), {}, {});
  },
};

Hooks.on("createChatMessage", renderMessage);
Hooks.on("updateChatMessage", renderMessage);
Hooks.on("deleteChatMessage", ({ id }) => document.getElementById(`message-${id}`)?.remove());
Hooks.on("updateUser", (user) => Hooks.callAll("userConnected", user, user.active));
for (const verb of ["create", "update", "delete"]) {
  for (const type of ["Combat", "Combatant"]) Hooks.on(verb + type, () => tracker.render());
}

const { manifest, system } = await (await fetch("/world")).json();
const collections = ["users", "actors", "tokens", "combats", "messages", "worldSettings"];
const warn = (markup) => document.getElementById("notifications").append(html(`<li>${markup}</li>`));
const hasProperty = (object, path) => getProperty(object, path) !== undefined;
Object.assign(window, {
  Hooks,
  ChatMessage,
  Roll,
  faces: [],
  game: {
    ...Object.fromEntries(collections.map((name) => [name, new Collection()])),
    settings,
    world: { id: "world" },
    system: { id: system },
    modules: new Map([[manifest.id, manifest]]),
  },
  ui: { combat: tracker, notifications: { warn } },
  foundry: { utils: { escapeHTML, getProperty, hasProperty }, applications: { api: { DialogV2: { input, confirm } } } },
  CONST: { TOKEN_DISPOSITIONS: { FRIENDLY: 1 } },
  CONFIG: { sounds: { dice: "sounds/dice.wav" }, statusEffects: [{ id: "prone", img: "icons/svg/falling.svg" }] },
});
Object.defineProperty(game.users, "activeGM", { get: () => game.users.find((u) => u.isGM && u.active) ?? null });

let heard = 0;
async function listen(live) {
  const writes = await (await fetch(`/writes?after=${heard}`)).json();
  heard += writes.length;
  for (const each of writes) apply(each, live);
}

await listen(false);
game.user = game.users.get(new URLSearchParams(location.search).get("user"));
for (const style of manifest.styles) document.head.append(html(`<link rel="stylesheet" href="/module/${style}">`));
for (const script of manifest.esmodules) await import(`/module/${script}`);
Hooks.callAll("init");
for (const message of game.messages) renderMessage(message);
tracker.render();
Hooks.callAll("ready");
game.ready = true;
while (
  await listen(true)
    .then(() => true)
    .catch(() => false)
); // It ends as the page does.
