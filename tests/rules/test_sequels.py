"""What a combatant takes along to the next fight."""

import pytest

from events.conditions import ActiveCondition
from rules.dice.source import TableDice
from rules.engine import Engine
from rules.refusals import Malformed
from rules.registry import ENGINES
from rules.sequels import arrivals, read_sequel
from tests.rules import toy
from tests.rules.table import Table

PALLADIUM, FUDGE, DUEL = (ENGINES[name] for name in ("palladium", "fudge", "duel"))
KNIGHT = {"hp": 20, "sdc": 10, "pe": 10, "armor": {"ar": 14, "sdc": 30}, "pools": {"ppe": 12}}


def going_on(table, state=None, **declared):
    """The next fight's state, as it is set up."""
    engine, earlier = table.engine, state or table.state
    state = engine.first_state(earlier.options)
    asked = read_sequel(engine, {"keep": list(earlier.combatants), **declared})
    for event in arrivals(engine, earlier.options, asked, earlier.combatants, TableDice()):
        state = engine.evolve(state, event)
    return state


def fields(combatant, *names):
    return tuple(getattr(combatant, name) for name in names)


def battered():
    table = Table.given(PALLADIUM, dict.fromkeys(("hurt", "down", "dead", "fled"), KNIGHT))
    table.when("adjust", "hurt", set={"hp": 7, "sdc": 0, "armor_sdc": 4, "attacks_left": 0, "pools.ppe": 2})
    table.when("adjust", "down", set={"hp": -2}).when("adjust", "dead", set={"hp": -15, "pools.ppe": 0})
    return table.when("leave", "fled")


def test_wounds_armor_pools_and_statuses_go_on_and_what_belongs_to_a_round_does_not():
    state = going_on(battered())
    assert fields(state["hurt"], "hp", "sdc", "armor_sdc", "pools") == (7, 0, 4, {"ppe": 2})
    assert state["hurt"].attacks_left == state["hurt"].sheet.attacks_per_round
    assert [each.status for each in state.combatants.values()] == ["active", "coma", "dead", "active"]


def test_a_rest_heals_all_but_the_dead_and_mends_no_armor():
    state = going_on(battered(), rest=True)
    assert fields(state["hurt"], "hp", "sdc", "armor_sdc", "pools") == (20, 10, 4, {"ppe": 12})
    assert fields(state["down"], "hp", "status") == (20, "active")
    assert fields(state["dead"], "hp", "status", "pools") == (-15, "dead", {"ppe": 0})


@pytest.mark.parametrize(
    ("engine", "sheet", "tracks", "status"),
    [
        (PALLADIUM, KNIGHT, {"hp": -1}, "coma"),
        (PALLADIUM, KNIGHT, {"hp": -10}, "dead"),
        (FUDGE, {}, {"body": 0}, "unconscious"),
        (DUEL, {"hp": 9}, {"hp": 0}, "defeated"),
        (Engine(toy.SYSTEM), {}, {"warmth": 0}, "defeated"),
        (Engine(toy.SYSTEM), {}, {"warmth": 1}, "active"),
    ],
)
def test_whoever_had_left_comes_back_as_their_tracks_say(engine, sheet, tracks, status):
    table = Table(engine, {"a": sheet}).when("adjust", "a", set=tracks).when("leave", "a")
    assert fields(going_on(table)["a"], *tracks, "status") == (*tracks.values(), status)
    assert going_on(table, rest=True)["a"].status == ("dead" if status == "dead" else "active")


def test_in_fudge_the_penalty_the_bleeding_and_exhaustion_go_on_until_a_rest():
    table = Table(FUDGE, {"a": {"body": 3}, "b": {"body": 3}}).when("adjust", "a", set={"body": -1, "stamina": 0})
    table.when("adjust", "b", set={"body": -1, "bleeding": False})
    state, names = going_on(table), ("body", "penalty", "bleeding", "exhausted")
    assert [fields(state[id], *names) for id in "ab"] == [(-1, -4, True, True), (-1, -4, False, False)]
    assert fields(going_on(table, rest=True)["a"], *names) == (3, 0, False, False)


def test_a_duelist_gets_up_and_picks_up_their_weapon():
    table = Table.given(DUEL, {"a": {"hp": 9, "weapons": [{"id": "saber"}]}, "b": {"hp": 9}})
    table.when("adjust", "a", set={"prone": True, "disarmed": True, "hp": 4})
    assert fields(going_on(table)["a"], "hp", "prone", "wielding", "in_range_of") == (4, False, "saber", ())


@pytest.mark.parametrize("rest", [False, True])
def test_only_conditions_with_no_end_go_on(rest):
    table = Table(PALLADIUM, {"a": KNIGHT})
    ends = {"cursed": {"secret": True}, "dazzled": {"last_round": 2}, "stunned": {"turns_left": 1}}
    borne = tuple(ActiveCondition(bearer="a", name=name, **end) for name, end in ends.items())
    assert going_on(table, table.state.changing("a", conditions=borne), rest=rest)["a"].conditions == borne[:1]


def test_newcomers_come_after_those_who_go_on_and_take_no_id_of_theirs():
    state = going_on(battered(), keep=["hurt", "hurt"], combatants=[{"name": "Hurt", "hp": 5}])
    assert [(id, each.hp) for id, each in state.combatants.items()] == [("hurt", 7), ("hurt-2", 5)]


@pytest.mark.parametrize(
    ("declared", "why"), [({"keep": ["hurd"]}, "did you mean 'hurt'"), ({"rested": True}, "did you mean 'rest'")]
)
def test_a_slip_is_refused_by_name(declared, why):
    with pytest.raises(Malformed, match=why):
        going_on(battered(), **declared)
