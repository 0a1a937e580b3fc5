import pytest

from events.sheets import Sheet
from rules.common.roster import settle_ids
from rules.refusals import Malformed
from tests.rules.fudge.fights import fencers


def settled(*sheets, present=()):
    return [(sheet.id, sheet.side) for sheet in settle_ids([Sheet(**sheet) for sheet in sheets], present)]


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Sir Kay, the Tall!", "sir-kay-the-tall"),
        ("Éowyn", "eowyn"),
        ("D’Artagnan", "dartagnan"),
        ("龍", "combatant"),
        ("x" * 200, "x" * 40),
    ],
)
def test_an_id_is_made_from_the_name_and_is_the_side_too(name, id):
    assert settled({"name": name}) == [(id, id)]


def test_a_made_id_is_numbered_if_taken_and_gives_way_to_a_chosen_one():
    ids = [id for id, _ in settled({"name": "Orc"}, {"name": "Orc"}, {"name": "Boss", "id": "orc"}, present=["orc-2"])]
    assert ids == ["orc-3", "orc-4", "orc"]


def test_copies_are_numbered_past_those_present_and_share_a_side():
    copies = settle_ids([Sheet(name="Goblin", count=2)], ["goblin-1"])
    assert [(copy.id, copy.name, copy.side, copy.count) for copy in copies] == [
        ("goblin-2", "Goblin 2", "goblin", 1),
        ("goblin-3", "Goblin 3", "goblin", 1),
    ]


def test_copies_of_the_longest_name_are_still_valid_and_distinct():
    copies = settle_ids([Sheet(name="x" * 200, count=200)], [])
    assert len({Sheet.model_validate(copy.dump()).id for copy in copies}) == 200


def test_a_chosen_id_must_be_free():
    with pytest.raises(Malformed, match="'kara' is taken"):
        settled({"name": "Kara", "id": "kara"}, present=["kara"])


def test_an_encounter_holds_two_hundred():
    fencers().refuses("limit_exceeded", "join", combatant={"name": "Rat", "count": 199})


def test_a_roster_joins_in_order_at_the_end():
    table = fencers().when("join_roster", combatants=[{"name": "D"}, {"name": "C", "side": "a"}])
    assert (table.state.order, table.state["c"].side) == (("a", "b", "d", "c"), "a")
    assert table.told().count("The order is") == 1


def test_someone_who_leaves_stays_in_the_order_and_play_passes_forward():
    table = fencers("abc").when("pass", "a").when("leave", "b").then("b", status="left")
    assert (table.state.order, table.turn) == (("a", "b", "c"), "c")
    table.refuses("no_effect", "leave", "b")


def test_a_side_is_the_same_side_however_it_is_typed():
    table = fencers().when("join_roster", combatants=[{"name": "C", "side": "A "}, {"name": "D", "side": "The Watch"}])
    table.when("join", combatant={"name": "E", "side": "the  watch"})
    assert [table.state[id].side for id in "cde"] == ["a", "The Watch", "The Watch"]
