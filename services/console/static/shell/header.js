import { h } from "../lib/dom.js";
import { button, menu } from "../lib/widgets.js";
import { title } from "../lib/words.js";
import { forgetAllKept } from "../writes/kept.js";
import { currentSeat } from "./api.js";
import { forgetTokens, heldTokens } from "./tokens.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Me } from "../types.js" */

const THEME = "fracas-theme";
const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem(THEME) ?? "system";

/** @param {{middle?: Child, who?: string, items?: Child}} [parts] `items` go at the top of the menu. */
export function header({ middle, who, items } = {}) {
  const logo = h("img", { src: "/console/icon.svg", alt: "", width: 26, height: 26 });
  const brand = h(
    "a",
    { href: "#/", class: "brand", "aria-label": "Fracas: all fights" },
    logo,
    h("span", {}, "Fracas"),
  );
  const settings = menu("Settings", [
    h("div", {}, items),
    ...["light", "dark", "system"].map((theme) => button(`${title(theme)} theme`, () => setTheme(theme))),
    currentSeat() && button("Sign out", signOut, { class: "apart" }),
  ]);
  const account = h("div", "account", who && h("span", { class: "who", title: who }, who), settings);
  return h("header", "masthead", brand, middle, account);
}

/**
 * @param {Pick<Me, "role" | "label" | "combatants">} seat
 * @param {(id: string) => string} [nameOf] A seat with no label goes by its combatants.
 */
export const seatName = ({ role, label, combatants }, nameOf = String) =>
  [title(role), label ?? combatants.map((id) => nameOf(id)).join(", ")].filter(Boolean).join(" · ");

/** @param {string} theme */
function setTheme(theme) {
  dataset.theme = theme;
  localStorage.setItem(THEME, theme);
}

function signOut() {
  forgetAllKept();
  forgetTokens(heldTokens());
  location.replace(location.pathname);
}
