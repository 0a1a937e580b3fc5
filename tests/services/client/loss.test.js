// The client under Node, when a log loses its end. test_client.py runs this, and loses it on the word "lose".

import assert from "node:assert/strict";
import { once } from "node:events";
import { Fracas } from "../../../services/client/fracas.js";

const { FRACAS_URL: url, FRACAS_TOKEN: token, FIGHT: id } = process.env;
const fight = new Fracas({ url: String(url), token: String(token) }).encounter(String(id));
const DIVERGED = { name: "FracasError", code: "diverged" };

const kept = await fight.view();
const lost = await fight.act({ type: "ruling", note: "Lost" });
assert.equal(await fight.holds(lost), true);

// Neither passes a hash. One has been given the record, and the other only names its seq.
const given = fight.follow({ after: kept.seq });
assert.equal((await given.next()).value?.hash, lost.hash);
let wentLive = () => {};
const isLive = new Promise((resolve) => {
  wentLive = () => resolve(undefined);
});
const named = fight.follow({ after: lost.seq, onStatus: (status) => status === "live" && wentLive() });
const told = [given, named].map((each) => assert.rejects(each.next(), DIVERGED));
await isLive;

console.log("lose");
await once(process.stdin, "data");
assert.deepEqual([await fight.holds(kept), await fight.holds(lost)], [true, false]);
await assert.rejects(fight.follow({ after: lost.seq, hash: lost.hash }).next(), DIVERGED);

const other = await fight.act({ type: "ruling", note: "In its place" });
assert.deepEqual([other.seq, await fight.holds(lost)], [lost.seq, false]);
await Promise.all(told);
await assert.rejects(fight.follow({ after: lost.seq, hash: lost.hash }).next(), DIVERGED);
const again = fight.follow({ after: kept.seq, hash: kept.hash });
assert.equal((await again.next()).value?.hash, other.hash);
await again.return();
