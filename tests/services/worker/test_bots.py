"""Bots in live play: step by step on a real Redis, and then through the real service."""

import asyncio

import pytest

from events.timeline import Autoplay, Fork, Noted, Rewind
from projections.fold.bots import most_moves
from projections.fold.snapshots import restore, snapshot
from services.access.callers import ADMIN
from services.store.receipts import NO_KEY, IdempotencyKey
from services.worker import bots
from tests.harness.api import FIGHTER, ok, problem
from tests.harness.waiting import eventually
from tests.services.worker.working import drained, working

HUMAN = {"weapons": [{"id": "saber"}], "side": "party"}
BOT = HUMAN | {"bot": True, "side": "orcs"}
HARMLESS = {"modifiers": {"attack": -30}}
KEY = IdempotencyKey.of("admin", "autoplay", "key", b"")


class Duel:
    def __init__(self, core):
        self.core = core

    async def start(self, dice="server", **sheets):
        combatants = [{"name": id, **sheet} for id, sheet in sheets.items()]
        created = await self.core.referee.create(ADMIN, {"system": "duel", "dice": dice, "combatants": combatants})
        self.id = created.encounter.id
        await self.act(type="start", order=list(sheets))

    async def act(self, **action):
        await self.core.referee.act(ADMIN, self.id, action)

    async def go(self, how, to=None):
        asked = Rewind(to=to) if to else Noted()
        return (await self.core.referee.rewind(ADMIN, self.id, how, {}, asked)).folded.events[0].to

    async def latest(self):
        return await self.core.history.latest(self.id)

    async def actors(self, after=2):
        latest = await self.latest()
        records = self.core.log.records(latest.encounter, after, latest.moment.seq)
        return "".join([record["action"].get("actor", "-") async for record in records])

    async def woken(self):
        """Does what a worker would, and gives who moved."""
        first, seen = (await self.latest()).moment.seq, None
        while (latest := await self.latest()).moment.seq != seen:
            seen = latest.moment.seq
            await bots.follow(self.core, latest)
        return await self.actors(first)

    async def autoplay(self, ids, key=NO_KEY):
        return await self.core.bots.autoplay(ADMIN, await self.latest(), Autoplay(combatants=tuple(ids)), key)


@pytest.fixture
def duel(core):
    return Duel(core)


async def test_bots_play_on_into_the_next_round_until_a_person_is_awaited(duel):
    await duel.start(a=BOT, b=HUMAN, c=BOT)
    assert await duel.woken() == "a"
    await duel.act(type="pass", actor="b")
    assert await duel.woken() == "ca"


async def test_undo_takes_back_the_bots_run_and_then_the_action_before_it(duel):
    await duel.start(a=HUMAN, b=BOT, c=BOT)
    await duel.act(type="pass", actor="a")
    assert await duel.woken() == "bc"
    assert [await duel.go("undo"), await duel.woken(), await duel.go("undo")] == [3, "", 2]


async def test_they_rest_after_going_back_and_wake_at_the_next_action(duel):
    await duel.start(a=BOT, b=HUMAN)
    for how, to in (("rewind", 2), ("redo", None)):
        await duel.go(how, to)
        assert await duel.woken() == ""
    duel.id = (await duel.core.referee.fork(ADMIN, await duel.latest(), {}, Fork(at=2))).encounter.id
    assert await duel.woken() == ""
    await duel.act(type="ruling", note="Play on.")
    moment = (await duel.latest()).moment
    assert restore(snapshot(moment)) == moment
    assert await duel.woken() == "a"


async def test_a_wake_up_that_comes_twice_or_late_makes_no_second_move(duel):
    await duel.start(a=BOT, b=HUMAN)
    stale = await duel.latest()
    await asyncio.gather(*(bots.follow(duel.core, stale) for _ in range(3)))
    await duel.go("undo")
    duel.core.history.remember(stale)
    await bots.follow(duel.core, stale)
    assert await duel.actors() == "a-"


async def test_two_bots_that_cannot_hurt_each_other_stop(duel):
    await duel.start(a=BOT | HARMLESS, b=BOT | HARMLESS | {"side": "elves"})
    assert len(await duel.woken()) == most_moves((await duel.latest()).moment.state) == 120


async def test_a_move_that_a_dead_worker_owed_is_made_by_another(duel, core):
    await core.feeds.join()
    await duel.start(a=BOT, b=HUMAN)
    for feeds in core.feeds.groups:
        await core.feeds.read(feeds, "a worker that then died", 1)
    async with working(core, bots.HOOKS):
        await drained(core)
    assert await duel.actors() == "a"


async def test_at_a_table_a_bot_chooses_and_a_person_rolls(duel):
    await duel.start("table", a=BOT, b=BOT, c=HUMAN)
    assert [await duel.woken(), (await duel.autoplay("ab")).moment.seq] == ["a", 3]
    await duel.act(type="roll", actor="a", rolls={"attack": 9})
    assert await duel.woken() == "b"


async def test_autoplay_ends_with_the_round_and_a_retry_plays_no_more(duel):
    await duel.start(a=HUMAN, b=HUMAN | {"side": "orcs"})
    first, again = await duel.autoplay("ab", KEY), await duel.autoplay("ab", KEY)
    assert (first.repeated, again.repeated, again.moment.hash) == (False, True, first.moment.hash)
    assert await duel.actors() == "ab"


@pytest.mark.parametrize("meanwhile", ["killed", "undo", "ruling"])
async def test_an_autoplay_that_is_interrupted_after_its_first_move(duel, monkeypatch, meanwhile):
    await duel.start(a=HUMAN, b=HUMAN | {"side": "orcs"})
    append = duel.core.referee.append

    async def interrupted(*arguments):
        monkeypatch.undo()
        written = await append(*arguments)
        if meanwhile == "killed":
            raise ConnectionError
        await (duel.go("undo") if meanwhile == "undo" else duel.act(type="ruling", note="Hm."))
        return written

    monkeypatch.setattr(duel.core.referee, "append", interrupted)
    await asyncio.gather(duel.autoplay("ab", KEY), return_exceptions=meanwhile == "killed")
    await duel.autoplay("ab", KEY)
    assert await duel.actors() == {"killed": "ab", "undo": "a-", "ruling": "a-b"}[meanwhile]


@pytest.mark.parametrize("system", ["palladium", "fudge", "duel"])
def test_bots_play_a_fight_to_its_end_and_it_verifies(api, system):
    sheet = {"palladium": FIGHTER, "fudge": {"skills": {"brawling": 4}}, "duel": {"hp": 15}}[system]
    fight = api.start({"a": sheet | {"bot": True}, "b": sheet | {"visibility": "veiled"}}, system, "server")

    def decided():
        state = fight.write("/autoplay", {"combatants": ["b"]})["state"]
        if not (state["turn"] or state["prompts"] or state["decided"]):
            fight.act("next_round")
        return state["decided"]

    eventually(decided)
    fight.act("close")
    deeds = [record for record in fight.log() if "actor" in record["action"]]
    authors = {(record["action"]["actor"], record["by"]["seat"], record["by"]["role"]) for record in deeds}
    assert authors and authors <= {("a", "bot", "bot"), ("b", "admin", "bot")}
    assert [ok(fight.get("/verification"))[check]["status"] for check in ("dice", "rules")] == ["passed"] * 2


def test_what_autoplay_refuses(api):
    fight = api.create()
    problem(fight.post("/autoplay", {"combatants": ["a"]}), "not_started")
    fight.act("start", order=["a", "b"])
    problem(fight.post("/autoplay", {"combatants": []}), "invalid_request")
    problem(fight.post("/autoplay", {"combatants": ["z"]}), "unknown_combatant")
    assert problem(fight.post("/autoplay", {"combatants": ["a"], "expected_seq": 1}), "stale_seq")["current_seq"] == 2
    assert fight.write("/autoplay", {"combatants": ["b"]})["seq"] == 2
    fight.act("close")
    problem(fight.post("/autoplay", {"combatants": ["a"]}), "encounter_closed")
