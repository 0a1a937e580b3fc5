"""What every system's sheet has: pools, checks, notes, and tracks as dice."""

from typing import Annotated

import pytest

from events.actions import Adjust
from events.intake import new_only
from events.sheets import Sheet
from projections.views.visibility import Lens
from rules.dice.source import TableDice
from rules.engine import Engine
from rules.intake import vet, vet_action
from rules.refusals import Malformed
from rules.registry import ENGINES
from rules.state import Combatant, State, identity
from tests.rules.table import Table

each_system = pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)


def pair(engine: Engine, **sheet):
    least = {"hp": 9} if "hp" in engine.system.sheet.model_fields else {}
    return Table.given(engine, {"a": least | sheet, "b": least})


@each_system
def test_a_pool_starts_full_and_is_adjusted_apart_from_its_full_amount(engine):
    table = pair(engine, pools={"PPE": 40, "ammo": 12}).then("a", pools={"ppe": 40, "ammo": 12})
    table.when("adjust", "a", add={"pools.PPE": -15}).then("a", pools={"ppe": 25, "ammo": 12})
    table.when("adjust", "a", set={"sheet.pools.ppe": 50, "pools": {"ammo": 99}})
    assert table.then("a", pools={"ppe": 25, "ammo": 99}).state["a"].sheet.pools == {"ppe": 50, "ammo": 12}
    table.when("adjust", "a", set={"sheet.pools": {"isp": 8, "ammo": None}}, add={"pools.isp": -1})
    table.then("a", pools={"ppe": 25, "isp": 7})
    assert "did you mean 'ppe'" in table.refuses("invalid_request", "adjust", "a", set={"pools.pp": 1})
    table.refuses("invalid_request", "adjust", "a", add={"pools.ppe": -26})
    table.refuses("invalid_request", "adjust", "a", set={"pools": 3})


@each_system
def test_checks_ignore_letter_case_and_start_from_0(engine):
    table = pair(engine, checks={"Magic": 2, "fear": 1})
    table.when("adjust", "a", set={"checks.Fear": None}, add={"checks": {"MAGIC": 1, "poison": 2}})
    assert table.state["a"].sheet.checks == {"magic": 3, "poison": 2}


@each_system
@pytest.mark.parametrize("change", [{"notes": "a spy"}, {"sheet.notes": "a spy"}, {"sheet": {"notes": "a spy"}}])
def test_notes_are_for_the_combatants_own_player(engine, change):
    table = pair(engine, notes="an heir")
    joined, action = engine.open(table.state.options, [table.state["a"].sheet]).events, Adjust(actor="a", set=change)
    table.when("adjust", "a", set=change)

    def seen_by(*own):
        lens = Lens.for_player(own, table.state, table.state)
        events = lens.show_all([*joined, action, *table.last.events])
        return str([lens.show_state(engine.system, table.state), events, table.told(lens)])

    assert "a spy" in seen_by("a") and "an heir" in seen_by("a")
    for others in (seen_by("b"), seen_by()):
        assert "a spy" not in others and "an heir" not in others


class Faces:
    source = "server"

    def __init__(self, *faces):
        self.faces = iter(faces)

    def throw(self, formula):
        return tuple(next(self.faces) for _ in formula.dice)


def test_tracks_as_dice_are_rolled_for_each_copy_without_asking_and_are_at_least_1():
    table, hound = pair(ENGINES["palladium"]), {"name": "Hound", "count": 2, "hp": "2D6-3", "sdc": "1d4 X 10"}
    table.when("join", combatant=hound, dice=TableDice(Faces(6, 5, 2, 1, 1, 4)))
    table.then("hound-1", hp=8, sdc=20).then("hound-2", hp=1, sdc=40)
    assert (table.state["hound-1"].sheet.hp, table.last.rolls, table.asked) == (8, [], [])
    assert table.told().startswith("Hound 1 joins the fight, rolling hp 2D6-3 = 8, sdc 1D4x10 = 20.")
    assert "give a number" in table.refuses("invalid_request", "adjust", "a", set={"sheet.hp": "3D6"})


def test_a_trial_with_no_dice_takes_their_average():
    pair(ENGINES["duel"], hp="10D10").then("a", hp=55)


def test_a_veiled_newcomers_faces_are_withheld():
    table = pair(ENGINES["duel"])
    table.when("join", combatant={"name": "Shade", "hp": "1D1000", "visibility": "veiled"}, dice=Faces(731))
    lens = Lens.for_player(["a"], table.state, table.state)
    assert "731" in table.told()
    assert "731" not in str([table.told(lens), lens.show_all(table.last.events)])


def _no_shouting(text):
    if text.isupper():
        raise ValueError(f"{text} is too loud.")


class Herald(Sheet):
    cry: Annotated[str, new_only(_no_shouting)] = ""


def test_a_check_for_new_input_spares_what_is_stored_and_the_adjusting_of_another_field():
    def state(**fields):
        sheet = Herald(name="A", id="a", side="a", **fields)
        return State.model_construct(combatants={"a": Combatant(**identity(sheet))})

    with pytest.raises(Malformed, match="OYEZ is too loud"):
        vet(state(cry="OYEZ")["a"].sheet)
    adjust = Adjust(actor="a", set={"notes": "hoarse"})
    vet_action(adjust, state(cry="OYEZ"), state(cry="OYEZ", notes="hoarse"))
    with pytest.raises(Malformed, match="HARK is too loud"):
        vet_action(adjust, state(cry="OYEZ"), state(cry="HARK"))
