// After a failover or a restore, a log can lose its last records, and others then take their numbers.

import { asText } from "../text.js";
import { ours } from "../tokens.js";
import { showOnly } from "./cards.js";
import { toldMessages } from "./narration.js";

/** @import { View } from "../fracas.js" */
/** @import { Fight } from "./fight.js" */

const LOST = "Fracas has lost the last records of this fight, and they are gone from chat. Play again what is missing.";

/**
 * Takes chat back to what the log still has, and tells the table. Each step can be made again after a reload.
 * @param {Fight} fight @param {View} view
 */
export async function goBackIfLost(fight, view) {
  const [told, hash] = [fight.combat.getFlag("fracas", "told") ?? 0, fight.combat.getFlag("fracas", "hash")];
  // An earlier release kept no hash.
  if (hash ? hash === view.hash || (await fight.gm.holds({ seq: told, hash })) : told <= view.seq) return;
  await showOnly([]); // First, or a click on an old card would pass for one made after the loss.
  const _id = `lost${hash || told}`.slice(0, 16).padEnd(16, "x");
  if (!game.messages.has(_id))
    await ChatMessage.create({ _id, speaker: { alias: "Fracas" }, content: asText(LOST) }, { keepId: true });

  const log = await fight.gm.log({ query: { spans: true } });
  const messages = toldMessages(fight);
  const kept = messages.filter(({ message, seq }) => {
    const record = log[seq - 1];
    return record && record.hash === (message.getFlag("fracas", "hash") ?? record.hash);
  });
  const lost = messages.filter((each) => !kept.includes(each)).map(({ message }) => String(message.id));
  if (lost.length) await ChatMessage.deleteDocuments(lost, ours());
  // A lost undo or redo has left the wrong ones struck through.
  const mended = kept.flatMap(({ message, seq }) => {
    const undone = Boolean(log[seq - 1].undone);
    return undone === message.getFlag("fracas", "undone") ? [] : [{ _id: message.id, flags: { fracas: { undone } } }];
  });
  if (mended.length) await ChatMessage.updateDocuments(mended);

  const seqs = (kept.length ? kept : messages).map(({ seq }) => seq);
  const last = kept.length ? Math.max(...seqs) : Math.min(...seqs, told, log.length) - 1;
  await fight.combat.update({ flags: { fracas: { told: last, hash: log[last - 1]?.hash ?? "", closed: "" } } });
}
