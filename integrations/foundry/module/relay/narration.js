// Tells each record in chat, once and in order, whichever client wrote it.

import { asText } from "../text.js";
import { gmIds } from "../tokens.js";

/** @import { Fight } from "./fight.js" */

/** @param {Fight} fight */
const prefix = (fight) => fight.id.slice(-9).padStart(9, "0");

/** A record's message has a fixed id, so a reload between posting it and noting that does not tell it twice.
 * @param {Fight} fight @param {number} seq */
const messageId = (fight, seq) => prefix(fight) + String(seq).padStart(7, "0");

/** @param {Fight} fight The message of each of its records that is in chat. */
export const toldMessages = (fight) =>
  game.messages
    .filter((message) => String(message.id).startsWith(prefix(fight)))
    .map((message) => ({ message, seq: Number(String(message.id).slice(-7)) }));

/** @param {Fight} fight @param {number} head @returns {Promise<boolean>} False if records were lost meanwhile. */
export async function narrate(fight, head) {
  const after = fight.combat.getFlag("fracas", "told") ?? 0;
  if (after >= head) return true;
  const [query, table] = [{ after }, await fight.table()];
  const seen = (await table.log({ query })).filter((record) => record.seq <= head);
  const whole = seen.every((record) => record.text) ? seen : await fight.gm.log({ query });
  const [hash, last] = [fight.combat.getFlag("fracas", "hash"), seen.at(-1)];
  if (!last || last.hash !== whole[seen.length - 1]?.hash) return false;
  if (hash && !(await fight.gm.holds({ seq: after, hash }))) return false;
  for (const [index, { seq, text }] of seen.entries()) {
    const record = whole[index];
    if (record.text && !game.messages.has(messageId(fight, seq))) {
      const data = {
        _id: messageId(fight, seq),
        speaker: { alias: "Fracas" },
        content: `<p class="fracas-told">${asText(text || record.text)}</p>`,
        whisper: text ? [] : gmIds(),
        flags: { fracas: { undone: Boolean(record.undone), hash: record.hash } },
      };
      await ChatMessage.create(data, { keepId: true });
    }
    await strike(fight, record.undid, true);
    await strike(fight, record.restored, false);
  }
  await fight.combat.update({ flags: { fracas: { told: last.seq, hash: last.hash } } });
  return true;
}

/** @param {Fight} fight @param {number[] | undefined} seqs @param {boolean} undone */
async function strike(fight, seqs = [], undone) {
  const ids = seqs.map((seq) => messageId(fight, seq)).filter((id) => game.messages.has(id));
  if (ids.length) await ChatMessage.updateDocuments(ids.map((_id) => ({ _id, flags: { fracas: { undone } } })));
}
