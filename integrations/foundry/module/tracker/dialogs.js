// The GM's forms.

import { FracasError } from "../fracas.js";
import { client, connection, keepConnection } from "../settings.js";
import { element, select, warn } from "../text.js";

/** @import { Json } from "../types.js" */

/**
 * Asks until `use` takes the answers, or the GM gives up. After a refusal the form comes back as it was filled in.
 * @param {string} title @param {string} verb
 * @param {(given: Json) => HTMLElement[]} draw @param {(given: Json) => Promise<unknown>} use
 */
export async function askUntilTaken(title, verb, draw, use) {
  /** @type {Json | null} */
  let given = {};
  while (given) {
    const content = element("div", {}, element("div", { className: "fracas-form" }, ...draw(given)));
    const config = { window: { title }, content, ok: { label: verb } };
    given = /** @type {Json | null} */ (await foundry.applications.api.DialogV2.input(config));
    try {
      if (given) return void (await use(given));
    } catch (error) {
      warn(error);
    }
  }
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => element("label", {}, label, control);

/** A dialog copies its content as markup, which holds a default value and not a current one.
 * @param {string} name @param {string} defaultValue @param {Partial<HTMLInputElement>} [more] */
export const input = (name, defaultValue, more) => element("input", { type: "text", name, defaultValue, ...more });

export function connect() {
  const installedFrom = game.modules.get("fracas")?.manifest?.replace(/\/foundry\/module\.json$/, "");
  const draw = (/** @type {Json} */ { url = connection()?.url ?? installedFrom ?? "", token = "" }) => [
    field("Address", input("url", url)),
    field("API key", input("token", token, { type: "password", autocomplete: "off" })),
    element("p", {}, "Make one with: fracas keys add Foundry. It is kept in this browser alone."),
  ];
  return askUntilTaken("Connect to Fracas", "Connect", draw, async (typed) => {
    const given = { url: typed.url.trim().replace(/\/(foundry\/module\.json|#.*)?$/, ""), token: typed.token.trim() };
    if (!given.url || !given.token) throw new Error("Give both the address and the key.");
    const me = await client(given).get("/me").catch(explainSilence);
    if (me.kind !== "key")
      throw new Error("Give an API key, which starts with frk_, and not a seat or the admin token.");
    await keepConnection(given);
  });
}

/** A browser does not say why a call failed. @param {unknown} error */
function explainSilence(error) {
  if (!(error instanceof FracasError) || error.status !== 0) throw error;
  throw new Error(`No answer. Check the address, and that FRACAS_CORS_ORIGINS holds ${location.origin}.`);
}

/** Has the combat follow another fight of its family. @param {Combat.Implementation} combat @param {string} id */
export async function switchFork(combat, id) {
  /** @type {(fight: Json, depth: number) => string[][]} */
  const listed = (fight, depth) => [
    [fight.id, `${"– ".repeat(depth)}${fight.name}`],
    ...fight.forks.flatMap((/** @type {Json} */ fork) => listed(fork, depth + 1)),
  ];
  const family = listed(await client().encounter(id).get("/forks"), 0);
  const draw = () => [
    field("Fight", select({ name: "fight" }, family, id)),
    element("p", {}, "The actors and the tracker will show that fight. Make a fork in the console."),
  ];
  return askUntilTaken("Follow a fork", "Follow", draw, async ({ fight }) => {
    const { seq } = await client().encounter(fight).view();
    if (fight !== id) await combat.update({ flags: { fracas: { fight, told: seq - 1, hash: "", closed: "" } } });
  });
}
