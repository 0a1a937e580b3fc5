// The client under Node, against the real service. test_client.py runs this.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Fracas, FracasError } from "../../../services/client/fracas.js";
import { cut, dropReply, pass, proxy, refuse } from "./proxy.js";

const [service, token] = [String(process.env.FRACAS_URL), String(process.env.FRACAS_TOKEN)];
const admin = new Fracas({ url: service, token });
const REMARK = { type: "ruling", note: "Déjà vu 🎲" };

/** A new fight: as the admin reaches it, and as its GM's seat does through a proxy.
 * @param {import("node:test").TestContext} t @param {import("./proxy.js").Fate[]} fates */
async function table(t, ...fates) {
  const { id } = await admin.post("/encounters", { system: "palladium", combatants: [{ name: "Kara", hp: 9 }] });
  const direct = admin.encounter(id);
  const seat = await direct.post("/seats", { role: "gm" });
  const { url, requests } = await proxy(t, service, fates);
  return { direct, seat, requests, fight: new Fracas({ url, token: seat.token }).encounter(id) };
}

/** @param {import("/fracas.js").Encounter} fight @param {import("/fracas.js").FollowOptions} [options]
 * @param {(seq: number) => unknown} [onRecord] */
async function followed(fight, options, onRecord) {
  /** @type {string[]} */
  const statuses = [];
  const records = [];
  for await (const record of fight.follow({ ...options, onStatus: (status) => statuses.push(status) })) {
    records.push(record);
    await onRecord?.(record.seq);
  }
  return { records, statuses };
}

describe("calls", { concurrency: true }, () => {
  test("an action whose replies are lost happens once", async (t) => {
    const halfABody = cut(() => 20);
    const { fight, direct, requests } = await table(t, dropReply, halfABody, refuse(502));
    assert.equal((await fight.act(REMARK)).seq, 2);
    assert.equal(requests.length, 4);
    assert.equal((await direct.view()).seq, 2);
    assert.equal((await fight.act(REMARK)).seq, 3, "the next POST has a key of its own");
  });

  test("an autoplay whose reply is lost plays one round", async (t) => {
    const { id } = await admin.post("/encounters", { system: "duel", combatants: [{ name: "A" }, { name: "B" }] });
    await admin.encounter(id).act({ type: "start", order: ["a", "b"] });
    const { url, requests } = await proxy(t, service, [dropReply]);
    const view = await new Fracas({ url, token }).encounter(id).autoplay(["a", "b"]);
    assert.deepEqual([view.seq, requests.length, (await admin.encounter(id).view()).seq], [4, 2, 4]);
  });

  test("a saved sheet joins, and is followed with the view and told in the transcript", async (t) => {
    const { direct } = await table(t);
    await admin.put("/sheets/palladium/imp", { name: "Imp", hp: 3 });
    await direct.act({ type: "join", combatant: { from: "imp" } });
    await admin.delete("/sheets/palladium/imp");
    await direct.act({ type: "close" });
    const { records } = await followed(direct, { after: 1, view: true });
    assert.equal(records[0].view?.state.combatants.imp.hp, 3);
    assert.match(await direct.transcript({ after: 1, format: "bbcode" }), /\[b\]Record 2.*Imp: unhurt/s);
  });

  test("a correction whose reply is lost happens once, and what it stops at can be given up", async (t) => {
    const { fight, direct } = await table(t, dropReply);
    const leave = { type: "leave", actor: "kara" };
    assert.deepEqual(await direct.dryRun(leave), { accepted: true });
    await direct.act(leave);
    const { seq, amendment } = await fight.amend(2, { before: [leave] });
    assert.deepEqual([seq, amendment.stopped?.from], [4, 2]);
    assert.equal((await fight.carry(null, { expected_seq: 4 })).to_carry, null);
  });

  test("giving up yields the key with which to try later", async (t) => {
    const { fight } = await table(t, dropReply);
    const error = await fight.act(REMARK, { retries: 0 }).catch((failure) => failure);
    assert.deepEqual([error.status, error.code], [0, "unreachable"]);
    assert.equal((await fight.act(REMARK, { key: error.key })).seq, 2);
  });

  test("a request that is never answered is tried again", async (t) => {
    const { fight } = await table(t, () => {});
    assert.equal((await fight.view({ timeout: 500 })).seq, 1);
  });

  test("it waits as long as Retry-After says, unless it is aborted", async (t) => {
    const { fight, requests } = await table(t, refuse(429, { "Retry-After": "3600" }));
    await assert.rejects(fight.view({ signal: AbortSignal.timeout(1500) }), { name: "TimeoutError" });
    assert.equal(requests.length, 1);
  });

  test("a refusal is a typed error, and is not tried again", async (t) => {
    const { fight, requests } = await table(t);
    const error = await fight.act({ ...REMARK, expected_seq: 7 }).catch((failure) => failure);
    assert.ok(error instanceof FracasError);
    assert.deepEqual([error.status, error.code, error.problem.current_seq], [409, "stale_seq", 1]);
    assert.equal(requests.length, 1);
  });

  test("a delete whose reply is lost succeeds, and one of nothing does not", async (t) => {
    const { fight, direct } = await table(t, dropReply);
    await fight.delete("");
    await assert.rejects(direct.delete(""), { code: "not_found" });
  });

  test("a file that was downloaded can be posted as it is, or as bytes", async (t) => {
    const { direct } = await table(t);
    const file = await direct.download("/export");
    assert.match(file.name, /\.jsonl$/);
    for (const body of [file, await file.text(), new Uint8Array(await file.arrayBuffer())]) {
      assert.equal((await admin.post("/imports", body)).seq, 2);
    }
  });

  test("the log is read to its last page", async (t) => {
    const { fight } = await table(t);
    await fight.act(REMARK);
    assert.equal((await fight.log({ query: { limit: 1 } })).length, 2);
  });

  test("an address or a token that cannot work is refused at once", () => {
    assert.throws(() => new Fracas({ token }), /url/);
    assert.throws(() => new Fracas({ url: service, token: "two words" }), /token/);
  });
});

describe("following", { concurrency: true }, () => {
  /** @param {string} text @param {number} more */
  const upTo = (text, more) => (/** @type {Buffer} */ sent) => (sent.includes(text) ? sent.indexOf(text) + more : -1);

  test("cut between frames, inside one and inside a character, it equals the log", async (t) => {
    const places = [upTo("id: 2", 0), upTo("🎲", 2), upTo("id: 3", -1), upTo("id: 4", 5), upTo("event: end", 3)];
    const { fight, direct, requests } = await table(t, refuse(503), ...places.map((place) => cut(place)));
    for (const action of [REMARK, REMARK, REMARK, { type: "close" }]) await direct.act(action);
    const { records, statuses } = await followed(fight);
    assert.deepEqual(records, await direct.log());
    assert.equal(requests.length, 7);
    assert.deepEqual(statuses.slice(0, 4), ["connecting", "reconnecting", "live", "reconnecting"]);
    assert.equal(statuses.at(-1), "closed");
  });

  test("a connection that falls silent is given up", async (t) => {
    const { fight, direct } = await table(t, cut(upTo("id: 2", 0), true));
    await direct.act({ type: "close" });
    assert.deepEqual((await followed(fight, { silence: 500 })).records, await direct.log());
  });

  for (const ending of ["deleted", "revoked"]) {
    test(`it ends for good when ${ending}`, async (t) => {
      const { fight, direct, seat, requests } = await table(t);
      const { statuses } = await followed(fight, {}, () =>
        direct.delete(ending === "revoked" ? `/seats/${seat.id}` : ""),
      );
      assert.deepEqual([statuses, requests.length], [["connecting", "live", ending], 1]);
    });
  }

  test("it ends when the seat was revoked while it was away", async (t) => {
    const { fight, direct, seat } = await table(t, cut(upTo("}\n\n", 3)), pass);
    const { statuses } = await followed(fight, {}, () => direct.delete(`/seats/${seat.id}`));
    assert.deepEqual(statuses, ["connecting", "live", "reconnecting", "revoked"]);
  });

  test("an abort ends it quietly", async (t) => {
    const { fight } = await table(t);
    const stop = new AbortController();
    const { statuses } = await followed(fight, { signal: stop.signal }, () => setTimeout(() => stop.abort()));
    assert.deepEqual(statuses, ["connecting", "live"]);
  });

  test("a start that can never work is an error", async (t) => {
    const { fight } = await table(t);
    await assert.rejects(followed(fight, { after: 9 }), { code: "unknown_record" });
    const stranger = new Fracas({ url: service, token: "guess" }).encounter(fight.id);
    await assert.rejects(followed(stranger), { code: "unauthorized" });
  });
});
