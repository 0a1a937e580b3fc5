// The two ways to play on from an earlier record.

import { control } from "../forms/controls.js";
import { group } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { openFight } from "../start/new-fight.js";
import { send } from "../writes/send.js";

/** @import { Fight } from "../fight/fight.js" */

/** @param {Fight} fight @param {number} to */
export function rewindDialog(fight, to) {
  const intro = "The fight goes back to how it stood then. Later records stay in the log, struck through.";
  const body = group({ note: control("Note", { type: "string" }) });
  const post = fight.bookmark();
  const rewind = (/** @type {object} */ why) => post("/rewind", { to, ...why }).then(openFight);
  ask(`Rewind to record ${to}`, body, "Rewind", rewind, { intro });
}

/** @param {Fight} fight @param {number} at */
export function forkDialog(fight, at) {
  const intro = "A fork shares the story up to here, then goes its own way. This fight stays as it is.";
  const body = group({
    name: control("Name of the fork", { type: "string" }),
    copy_seats: control("Let the players in with the links that they have", { type: "boolean", default: false }),
  });
  const fork = (/** @type {object} */ how) => send(fight.api, "/forks", { at, ...how }).then(openFight);
  ask(`Fork at record ${at}`, body, "Fork", fork, { intro });
}
