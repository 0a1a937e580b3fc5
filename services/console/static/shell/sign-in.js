import { labelled } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { h } from "../lib/dom.js";

/** @param {(token: string) => void} enter @param {string | false} refusal Why the last token did not do. */
export function signInPage(enter, refusal) {
  const input = h("input", { type: "password", autocomplete: "off" });
  const token = labelled("Token or link", input, () => tokenIn(input.value.trim()));
  if (refusal) token.blame([], refusal);
  const signIn = async () => {
    if (!token.read()) return token.blame([], "Paste your token, or the link that holds it.");
    enter(token.read());
  };
  return h(
    "main",
    "lone",
    h("h1", {}, "Take your seat"),
    h("p", {}, "Open the link that your GM sent you, or paste it here."),
    form(group({ token }), "Sign in", signIn),
    h("p", "muted", "If this Fracas is yours, ", h("code", {}, "fracas token --link"), " prints your link."),
  );
}

/** @param {string} pasted */
const tokenIn = (pasted) => new URLSearchParams(pasted.split("#")[1]).get("token") ?? pasted;
