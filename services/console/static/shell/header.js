import { h } from "../lib/dom.js";
import { button, menu } from "../lib/widgets.js";
import { title } from "../lib/words.js";
import { signedIn, signOut } from "./api.js";

const THEME = "fracas-theme";
const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem(THEME) ?? "system";

/** @param {...import("../lib/dom.js").Child} middle */
export function header(...middle) {
  const me = signedIn();
  const logo = h("img", { src: "/console/icon.svg", alt: "", width: 26, height: 26 });
  const brand = h(
    "a",
    { href: "#/", class: "brand", "aria-label": "Fracas: all fights" },
    logo,
    h("span", {}, "Fracas"),
  );
  const who = me && [title(me.role), me.label].filter(Boolean).join(" · ");
  const settings = menu("Settings", [
    ...["light", "dark", "system"].map((theme) => button(`${title(theme)} theme`, () => setTheme(theme))),
    me && button("Sign out", leave, { class: "apart" }),
  ]);
  return h("header", "masthead", brand, ...middle, h("div", "account", who && h("span", "who", who), settings));
}

/** @param {string} theme */
function setTheme(theme) {
  dataset.theme = theme;
  localStorage.setItem(THEME, theme);
}

function leave() {
  signOut();
  location.replace(location.pathname);
}
