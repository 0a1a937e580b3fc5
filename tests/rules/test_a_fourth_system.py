"""`docs/adding-a-system.md` is true: a new system needs nothing changed but the registry."""

from events.timeline import Noted
from rules.engine import Engine
from rules.registry import ENGINES
from services.access.callers import ADMIN
from services.worker.projector import project
from tests.rules import toy
from tests.rules.random_play import Cast, play_at_random
from tests.rules.table import Table

SNOWBALLS = Engine(toy.SYSTEM)


def test_it_gets_table_dice_narration_and_a_winner_from_the_engine():
    table = Table.given(SNOWBALLS, {"kara": {"aim": 1}, "ogre": {"warmth": 1}}).when("hurl", "kara", target="ogre")
    assert table.asked == [("kara", "roll")]
    assert "Kara hurls a snowball at Ogre: 3 + 1 aim = 4, a hit." in table.when("roll", "kara", rolls={"aim": 3}).told()
    assert table.state.winner == "kara"


def test_it_survives_the_meddling_gm():
    cast = Cast(
        sheet=lambda rng: {"aim": rng.randint(0, 2)},
        options=lambda rng: {},
        meddle=lambda rng, id: {"type": "adjust", "actor": id, "set": {"warmth": rng.randint(0, 3)}},
    )
    assert {"hurled", "decided"} <= set().union(*(play_at_random(SNOWBALLS, cast, seed) for seed in range(3)))


async def test_one_line_in_the_registry_has_it_stored_undone_and_projected(core, monkeypatch):
    monkeypatch.setitem(ENGINES, "snowballs", SNOWBALLS)
    sheets = [{"name": "Kara"}, {"name": "Ogre"}]
    id = (await core.referee.create(ADMIN, {"system": "snowballs", "combatants": sheets})).encounter.id
    await core.referee.act(ADMIN, id, {"type": "start", "rolls": {"kara.initiative": 20, "ogre.initiative": 1}})
    hurled = await core.referee.act(ADMIN, id, {"type": "hurl", "actor": "kara", "target": "ogre", "rolls": {"aim": 6}})
    await core.referee.rewind(ADMIN, id, "undo", {}, Noted())
    core.history.forget(id)
    undone = await project(core, id)
    assert (hurled.folded.after.state["ogre"].warmth, undone.moment.state["ogre"].warmth) == (2, 3)
