"""The clock under a `turn_deadline`, with the time in the test's hands."""

import pytest

from events.timeline import Noted, SetDeadlines
from projections.fold import bots
from projections.views.viewer import Viewer
from services.access.callers import ADMIN, BOT
from services.encounters import review
from services.runtime import clock
from services.worker import deadlines
from tests.harness.api import FIGHTER
from tests.services.worker.test_deadlines import DUELIST, RULING, STRIKE, Post

A, B, ROUND = ("a", "pass"), ("b", "pass"), (None, "next_round")


class Turns(Post):
    async def start(self, system="palladium", sheet=FIGHTER, **fields):
        combatants = [{"name": id, **sheet} for id in "ab"]
        body = {"system": system, "turn_deadline": 100, "combatants": combatants, **fields}
        self.id = (await self.core.referee.create(ADMIN, body)).encounter.id
        await self.act({"type": "start", "order": ["a", "b"]})

    async def at(self, seconds):
        """Does what a worker would, until nothing is due. Gives what the clock did."""
        self.seconds, before = seconds, await self.latest()
        while True:
            await deadlines.follow(self.core, await self.latest())
            if not await self.core.deadlines.passed(clock.milliseconds(self.now())):
                break
            await self.job(self.id)
        records = self.core.log.records(before.encounter, before.moment.seq, (await self.latest()).moment.seq)
        return [(record["action"].get("actor"), record["action"]["type"]) async for record in records]

    async def set(self, **fields):
        await self.core.referee.set_deadlines(ADMIN, self.id, SetDeadlines(**fields))


@pytest.fixture
def post(core, monkeypatch):
    post = Turns(core)
    monkeypatch.setattr(clock, "now", post.now)
    return post


@pytest.mark.parametrize(
    ("system", "sheet", "moves"),
    [("duel", DUELIST, [A, B]), ("fudge", {}, [A, B, ROUND]), ("palladium", FIGHTER, [A, B, A, B, ROUND])],
)
async def test_it_passes_for_a_whole_round_then_stops_and_says_so_until_someone_is_heard(post, system, sheet, moves):
    await post.start(system, sheet)
    assert await post.at(99) == []
    assert [move for seconds in range(100, 900, 100) for move in await post.at(seconds)] == moves
    latest = await post.latest()
    last = await post.core.history.folded_at(latest.encounter, latest.moment.seq)
    spectator, state = Viewer("", frozenset()), latest.moment.state
    assert "the clock stops" in spectator.record(last, state)["text"]
    assert spectator.view(latest.moment, state)["clock_stopped"] and await post.scheduled() == []
    await post.act({"type": "remark", "actor": "b", "note": "I am back."})
    assert await post.at(899) == [] and await post.at(900) == [(state.turn, "pass")]
    report = await review.verification(post.core.history, await post.latest(), review.Anchors())
    assert report.rules.status == "passed"


async def test_each_turn_has_its_own_time_though_one_fighter_has_them_all(post):
    await post.start()
    await post.act({"type": "adjust", "actor": "b", "set": {"attacks_left": 0}})
    post.seconds = 50
    await post.act(RULING)
    await post.act({"type": "check", "actor": "a", "name": "luck"})
    assert (await post.at(100), await post.at(199), await post.at(200)) == ([A], [], [A, ROUND])


async def test_it_serves_for_answers_unless_they_have_a_deadline_of_their_own(post):
    await post.start()
    await post.act(STRIKE)
    assert await post.at(99) == [] and (await post.at(100))[0] == ("b", "parry")
    await post.start(deadline=10)
    await post.act(STRIKE)
    assert await post.at(110) == [("b", "parry")]


async def test_an_undone_round_waits_before_it_opens_again(post):
    await post.start("fudge", {})
    await post.act({"type": "pass", "actor": "a"})
    assert await post.at(100) == [B, ROUND]
    await post.core.referee.rewind(ADMIN, post.id, "undo", {}, Noted())
    assert (await post.at(199), await post.at(200)) == ([], [ROUND])


async def test_a_change_starts_the_clock_again_and_none_takes_it_off_the_schedule(post):
    await post.start("duel", DUELIST)
    await post.at(90)
    await post.set(turn_deadline=20)
    assert (await post.at(109), await post.at(110)) == ([], [A])
    await post.set(turn_deadline=None)
    assert await post.at(9000) == await post.scheduled() == []


async def test_a_decided_fight_has_no_clock(post):
    await post.start("duel", DUELIST)
    await post.act({"type": "concede", "actor": "b"})
    assert await post.at(9000) == await post.scheduled() == []


async def test_bots_that_cannot_hurt_each_other_and_the_clock_do_not_keep_each_other_going(post, monkeypatch):
    monkeypatch.setattr(bots, "most_moves", lambda state: 4)
    await post.start("duel", DUELIST | {"bot": True, "hp": 1000})
    for seconds in range(100, 1000, 100):
        while id := bots.bot_owed((latest := await post.latest()).moment):
            await post.core.bots.move(latest, BOT, id)
        await post.at(seconds)
    assert (await post.latest()).moment.clock_stopped and await post.scheduled() == []


@pytest.mark.parametrize("deadlines", [{}, {"deadline": 100, "turn_deadline": None}])
async def test_a_bot_and_the_clock_do_not_wear_down_a_player_who_is_away(post, deadlines):
    await post.start("duel", DUELIST | {"hp": 1000}, **deadlines)
    await post.act({"type": "adjust", "actor": "b", "set": {"bot": True}})
    await post.act({"type": "pass", "actor": "a"})
    for seconds in range(100, 1000, 100):
        await post.at(seconds)
        while id := bots.bot_owed((latest := await post.latest()).moment):
            await post.core.bots.move(latest, BOT, id)
    moment = (await post.latest()).moment
    assert (moment.clock_stopped, moment.state.round, moment.state.turn, await post.scheduled()) == (True, 3, "a", [])
    await post.act({"type": "remark", "actor": "a", "note": "I am back."})
    assert await post.at(999) == [] and len(await post.at(1000)) == 1


async def test_rounds_that_everyone_loses_do_not_stop_the_clock(post):
    await post.start("duel", DUELIST)
    stunned = {"name": "stunned", "forbids": ["turns"], "rounds": 3}
    await post.act({"type": "effect", "name": "flash", "targets": ["a", "b"], "condition": stunned})
    assert (await post.latest()).moment.state.round == 4 and await post.at(100) == [A]
