"""Bots play with rewinds and forks, and every way to a state must agree on it."""

import random

import orjson
import pytest

from events.timeline import Fork, Noted, Rewind, rewound_to
from projections.fold.moment import fold
from projections.views import readings
from rules.refusals import Refusal
from rules.registry import ENGINES
from services.access.callers import ADMIN
from services.encounters.history import History
from services.worker.projector import project
from tests.rules.casts import CASTS
from tests.rules.random_play import LooseDice, interference, random_sheet


async def play(core, system, rng, steps):
    """Returns each encounter's live moments, by seq."""
    cast, referee = CASTS[system], core.referee
    sheets = [random_sheet(cast, rng, number) for number in range(rng.randint(2, 6))]
    made = await referee.create(ADMIN, {"system": system, "options": cast.options(rng), "combatants": sheets})
    live = {made.encounter.id: {1: made.folded.after}}
    for _ in range(steps):
        id = rng.choice(list(live)[-2:])
        latest = await core.history.latest(id)
        moment, chance = latest.moment, rng.random()
        past, choices = rng.randint(1, moment.seq), moment.engine.choices(moment.state)
        try:
            if chance < 0.03:
                written = await referee.fork(ADMIN, latest, {"at": past}, Fork(at=past))
                live[written.encounter.id] = {seq: each for seq, each in live[id].items() if seq <= past}
            elif chance < 0.07:
                written = await referee.rewind(ADMIN, id, "rewind", {"to": past}, Rewind(to=past))
            elif chance < 0.15:
                written = await referee.rewind(ADMIN, id, rng.choice(["undo", "undo", "redo"]), {}, Noted())
            elif chance < 0.25 or not choices:
                meddling = interference(cast, rng, list(moment.state.combatants))
                written = await referee.act(ADMIN, id, meddling, dice=LooseDice(rng))
            else:
                written = await referee.act(ADMIN, id, rng.choice(choices).declared(), dice=LooseDice(rng))
        except Refusal:
            assert chance < 0.25 or not choices, "a choice was refused"
            continue
        live[written.encounter.id][written.folded.after.seq] = written.folded.after
        if rng.random() < 0.2:
            await project(core, written.encounter.id)
    return live


def replayed(records):
    """The plainest fold there could be: no snapshots, and every moment kept."""
    moments = {}
    for record in records:
        moments[record["seq"]] = fold(moments.get(record["seq"] - 1), record, moments.get(rewound_to(record))).after
    return moments


def on_the_line(records):
    """The contract's definition, word for word."""
    lines = {0: set()}
    for record in records:
        to = rewound_to(record)
        lines[record["seq"]] = lines[to] if to else lines[record["seq"] - 1] | {record["seq"]}
    return lines[len(records)]


async def projected(core, encounter, seq):
    await project(core, encounter.id)
    stored = {
        name: await core.derived.projection(encounter.id, name) for name in ("hp", "stats", "entanglements", "locks")
    }
    assert {checkpoint.seq for checkpoint, _ in stored.values()} == {seq}
    history = [point async for page in core.derived.history(encounter, stored["hp"][0]) for point in page]
    return {name: orjson.loads(data) for name, (_, data) in stored.items()}, history


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ENGINES)
async def test_live_state_full_replay_snapshots_and_projections_agree(core, system, seed):
    rng = random.Random(seed)
    live = await play(core, system, rng, steps=130)
    cold = History(core.log, core.derived)
    for id, moments in live.items():
        encounter, last, *_ = await core.log.head(id)
        records = [record async for record in core.log.records(encounter, 0, last)]
        assert replayed(records) == moments
        for seq in {last, *rng.choices(list(moments), k=8)}:
            assert await cold.at(encounter, seq) == moments[seq]
        line = (await cold.lines(encounter, last)).to(last)
        assert {seq for seq in moments if seq in line} == on_the_line(records)

        expected = {name: data for name, data in readings.project(moments[last]).items() if name != "summary"}
        points = [point for seq in moments for point in readings.history_points(moments.get(seq - 1), moments[seq])]
        assert await projected(core, encounter, last) == (expected, points)
        await core.derived.discard(id)
        assert await cold.at(encounter, last) == moments[last]
        assert await projected(core, encounter, last) == (expected, points)
