// Keeping house: renaming, archiving and deleting a fight, and the trash.

import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { button } from "../lib/widgets.js";
import { counted, when } from "../lib/words.js";
import { session } from "../shell/api.js";
import { loader } from "../shell/loader.js";
import { send } from "../writes/send.js";

/** @import { Encounter } from "/fracas.js" */
/** @import { Json } from "../types.js" */

/** @param {Encounter} api @param {string} name @param {(view: Json) => unknown} done */
export function renameDialog(api, name, done) {
  const field = control("Name", { type: "string" }, name);
  ask(`Rename ${name}`, group({ name: field }), "Rename", ({ name = "" }) => api.patch("", { name }).then(done));
}

/** @param {Encounter} api @param {string} name @param {() => unknown} done */
export function deleteDialog(api, name, done) {
  const who = session().me.encounter ? "Whoever set up the fight can" : "You can";
  const intro = `It goes to the trash with its forks, and its sequels stay. ${who} restore it for 30 days.`;
  ask(`Delete ${name}`, group({}), "Move to the trash", () => api.delete("").then(done), { intro, tone: "danger" });
}

/** @param {Encounter} api @param {Json} fight @param {() => Promise<void>} reload The items of its menu. */
export function keepingTools(api, { name, archived, parent }, reload) {
  const archive = async () => {
    await api.patch("", { archived: !archived });
    if (!archived) toast("Archived. Tick “Archived too” to see it.");
    await reload();
  };
  return [
    button("Rename…", () => renameDialog(api, name, reload)),
    button(archived ? "Take out of the archive" : "Archive", archive),
    !parent && button("Delete…", () => deleteDialog(api, name, reload), { class: "apart" }),
  ];
}

/**
 * It is out of sight while it is empty.
 * @param {AbortSignal} signal @param {() => unknown} restored
 */
export function trashPanel(signal, restored) {
  const { api } = session();
  const [summary, list] = [h("summary"), h("ul", "trash")];
  const node = h("details", { class: "panel padded", hidden: true }, summary, list);
  let limit = 50;
  const showMore = () => {
    limit = 200;
    return reload();
  };
  /** @param {Json} fight */
  const row = ({ id, name, forks, deleted_at: deleted, expires_at: expires }) => {
    const restore = () => send(api, `/trash/${id}/restore`).then(() => Promise.all([reload(), restored()]));
    const purge = () => api.encounter(id).delete("", { query: { purge: true } });
    const intro = "Its log and all its forks are lost, and cannot be brought back.";
    const confirm = () =>
      ask(`Delete ${name}`, group({}), "Delete for good", () => purge().then(reload), { intro, tone: "danger" });
    const facts = [forks > 0 && counted(forks, "fork"), `deleted ${when(deleted)}`, `kept until ${when(expires)}`];
    return h(
      "li",
      {},
      h("span", {}, h("b", {}, name), h("span", "muted", facts.filter(Boolean).join(" · "))),
      button("Restore", restore, { class: "small", "aria-label": `Restore ${name}` }),
      button("Delete for good", confirm, { class: "quiet small", "aria-label": `Delete for good: ${name}` }),
    );
  };
  const { reload } = loader({
    signal,
    read: () => api.get("/trash", { query: { limit }, signal }),
    draw({ encounters, next }) {
      node.hidden = !encounters.length;
      fill(summary, `Trash (${encounters.length}${next ? "+" : ""})`);
      fill(list, encounters.map(row), next && limit < 200 && h("li", {}, button("Show more", showMore)));
    },
    poll: () => 10_000,
  });
  return { node, reload };
}
