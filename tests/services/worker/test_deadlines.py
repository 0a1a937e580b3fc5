"""The clock: on a real Redis with the time in the test's hands, and once for real."""

from datetime import UTC, datetime, timedelta

import pytest

from events.timeline import Fork, Noted, Rewind
from projections.fold.deadlines import due
from projections.fold.snapshots import restore, snapshot
from services.access.callers import ADMIN
from services.runtime import clock
from services.worker import deadlines
from tests.harness.api import FIGHTER, ok
from tests.harness.waiting import eventually

STRIKE = {"type": "strike", "actor": "a", "target": "b", "weapon": "sword", "rolls": {"strike": 12}}
RULING = {"type": "ruling", "note": "So it is."}
DUELIST = {"weapons": [{"id": "saber"}]}
ATTACK = {"type": "attack", "actor": "a", "target": "b", "rolls": {"attack": 11}}


class Post:
    """A fight with a deadline of 60 seconds, in which time passes only when the test says so."""

    def __init__(self, core):
        self.core, self.seconds = core, 0

    def now(self):
        time = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=self.seconds)
        return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    async def start(self, system="palladium", sheet=FIGHTER, dice="mixed"):
        combatants = [{"name": id, **sheet} for id in "ab"]
        body = {"system": system, "dice": dice, "deadline": 60, "combatants": combatants}
        self.id = (await self.core.referee.create(ADMIN, body)).encounter.id
        await self.act({"type": "start", "rolls": {"a.initiative": 20, "b.initiative": 1}})

    async def act(self, action):
        await self.core.referee.act(ADMIN, self.id, action)

    async def latest(self):
        return await self.core.history.latest(self.id)

    async def at(self, seconds):
        """Does what a worker would, and gives what the clock answered."""
        self.seconds, before = seconds, await self.latest()
        await deadlines.follow(self.core, before)
        for id, _ in await self.core.deadlines.passed(clock.milliseconds(self.now())):
            await self.job(id)
        records = self.core.log.records(before.encounter, before.moment.seq, (await self.latest()).moment.seq)
        return [(record["action"]["actor"], record["action"]["type"]) async for record in records]

    async def job(self, id):
        await deadlines.HOOKS.jobs["deadline"](self.core, id)

    async def scheduled(self):
        return await self.core.deadlines.passed(2**50)


@pytest.fixture
def post(core, monkeypatch):
    post = Post(core)
    monkeypatch.setattr(clock, "now", post.now)
    return post


async def test_the_clock_answers_a_prompt_and_leaves_a_plain_turn_alone(post):
    await post.start()
    assert await post.at(1000) == []
    await post.act(STRIKE)
    assert await post.at(1059) == []
    assert await post.at(1060) == [("b", "parry")]
    assert await post.at(9000) == await post.scheduled() == []


async def test_a_ruling_or_an_adjustment_does_not_restart_the_clock(post):
    await post.start()
    await post.act(STRIKE)
    await post.at(50)
    await post.act(RULING)
    await post.act({"type": "adjust", "actor": "b", "set": {"attacks_left": 0}})
    moment = (await post.latest()).moment
    assert due(restore(snapshot(moment))) == due(moment)
    assert await post.at(60) == [("b", "parry")]


async def test_nor_does_someone_elses_answer(post):
    await post.start("duel", DUELIST, "table")
    await post.act(ATTACK)
    await post.act({"type": "block", "actor": "b", "rolls": {"block": 11}})
    await post.at(50)
    await post.act({"type": "roll_lock", "actor": "a"})
    await post.act({"type": "roll", "actor": "a", "rolls": {"lock": 5}})
    assert await post.at(60) == [("b", "roll_lock")]


async def test_a_rewind_restarts_it_and_the_job_that_was_queued_does_nothing(post):
    await post.start()
    await post.act(STRIKE)
    await post.at(50)
    await post.core.referee.rewind(ADMIN, post.id, "rewind", {"to": 3}, Rewind(to=3))
    post.seconds = 60
    await post.job(post.id)
    assert (await post.latest()).moment.seq == 4
    assert await post.at(109) == []
    assert await post.at(110) == [("b", "parry")]


async def test_an_answer_that_races_an_undo_and_a_redo_is_dropped_and_loses_no_deadline(post):
    await post.start()
    await post.act(STRIKE)
    stale = await post.latest()
    for how in ("undo", "redo"):
        await post.core.referee.rewind(ADMIN, post.id, how, {}, Noted())
    await post.at(1)
    await deadlines.answer(post.core, stale, due(stale.moment)[0])
    assert (await post.latest()).moment.seq == 5
    assert len(await post.scheduled()) == 1


async def test_in_the_duel_it_defends_on_a_turn_with_attacks_incoming(post):
    await post.start("duel", DUELIST | {"modifiers": {"avoid": 5}})
    await post.act(ATTACK)
    await post.at(30)
    await post.act(RULING)
    assert await post.at(60) == [("b", "avoid")]


async def test_at_a_table_it_chooses_the_defense_and_never_rolls(post):
    await post.start(dice="table")
    await post.act(STRIKE)
    assert await post.at(60) == [("b", "parry")]
    assert await post.at(9000) == await post.scheduled() == []
    assert [prompt.kind for prompt in (await post.latest()).moment.state.prompts] == ["roll"]


async def test_a_fork_has_a_clock_of_its_own_only_if_the_seats_come_with_it(post):
    await post.start()
    await post.act(STRIKE)
    post.seconds, parent, times = 30, await post.latest(), []
    for copy_seats in (False, True):
        fork = await post.core.referee.fork(ADMIN, parent, {}, Fork(copy_seats=copy_seats))
        times.append([each.time for each in due(fork.folded.after)])
    assert times == [[], ["2030-01-01T00:01:30.000Z"]]


async def test_a_deleted_encounter_is_forgotten(post):
    await post.start()
    await post.act(STRIKE)
    await post.at(1)
    await post.core.trash.purge((await post.latest()).encounter)
    await post.job(post.id)
    assert await post.scheduled() == []


def test_a_real_worker_answers_as_the_clock(api):
    fight = api.start(dice="mixed", deadline=1)
    view = fight.strike()
    (told,) = view["due"]
    assert (told["combatant"], told["prompt"]) == ("b", "3-1")
    assert clock.milliseconds(told["time"]) == clock.milliseconds(view["time"]) + 1000
    (record,) = eventually(lambda: fight.log()[3:], "the clock")
    assert (record["by"]["role"], record["action"]["type"], record["answers"]) == ("clock", "parry", "3-1")
    assert record["time"] >= told["time"]
    assert ok(fight.get())["due"] == []
    for reader in (fight, fight.seat("spectator")):
        assert reader.log()[3]["text"].startswith("Time is up, so the clock answers for B. B ")


def test_a_player_is_not_told_that_the_clock_runs_for_someone_hidden(api):
    fight = api.start({"a": FIGHTER, "b": FIGHTER | {"visibility": "hidden"}}, deadline=3600)
    assert fight.strike()["due"]
    assert ok(fight.seat("player", "a").get())["due"] == []
