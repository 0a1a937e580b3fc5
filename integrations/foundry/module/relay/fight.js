// One encounter, as the GM sees it, as the whole table does, and as each combatant's player does.

import { client } from "../settings.js";

/** @import { Encounter } from "../fracas.js" */
/** @import { Json } from "../types.js" */

/** Fracas does the hiding: whatever players are shown was read with a seat. The seats stay in the GM's browser. */
export class Fight {
  /** @type {Map<string, Encounter>} */
  #seats = new Map();
  #revoked;

  /** @param {Combat.Implementation} combat @param {string} id */
  static async open(combat, id) {
    const gm = client().encounter(id);
    const [view, { systems }, { seats }] = await Promise.all([gm.view(), gm.fracas.get("/systems"), gm.get("/seats")]);
    const system = systems.find((/** @type {Json} */ each) => each.name === view.state.system);
    return new Fight(combat, gm, system, seats.filter((/** @type {Json} */ seat) => seat.revoked_at).length);
  }

  /** @param {Combat.Implementation} combat @param {Encounter} gm @param {Json} system @param {number} revoked */
  constructor(combat, gm, system, revoked) {
    this.id = gm.id;
    this.combat = combat;
    this.gm = gm;
    this.system = system;
    this.#revoked = revoked;
  }

  table() {
    return this.#seat("table", { role: "spectator", label: "Foundry's chat" });
  }

  /** @param {string} id */
  player(id) {
    return this.#seat(`player-${id}`, { role: "player", combatants: [id], label: "Foundry" });
  }

  /** The same idempotency key gives the same seat after a reload, and a new one once any has been revoked.
   * @param {string} name @param {Json} grant */
  async #seat(name, grant) {
    let seat = this.#seats.get(name);
    if (!seat) {
      const { token } = await this.gm.post("/seats", grant, { key: `foundry-${this.#revoked}-${name}` });
      seat = client({ token }).encounter(this.id);
      this.#seats.set(name, seat);
    }
    return seat;
  }
}

/** Whether the fault goes with this request, which would hold up all others if it were sent again and again.
 * @param {unknown} error */
export const isRefusal = (error) => [400, 403, 409, 413, 422, 500].includes(/** @type {Json} */ (error).status);
