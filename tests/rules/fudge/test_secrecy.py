"""The ogre's sheet is all numbers that appear nowhere else, so any of them in an answer is a leak."""

import re

import pytest

from projections.views.visibility import Lens
from rules.fudge import SYSTEM
from tests.rules.fudge.fights import df, fencers

OGRE = {
    "visibility": "veiled",
    "body": 913,
    "stamina": 917,
    "armor": 23,
    "strength": 29,
    "mettle": 31,
    "communication": 37,
    "skills": {"smashing": 41, "repartee": 71, "presence": 47},
    "weapons": [{"id": "maul", "skill": "smashing", "damage": 97, "ready": False}],
}
KNIGHT = {"body": 500, "armor": 2, "strength": 60, "mettle": 5, "skills": {"sword": 100, "repartee": 200}}
SECRETS = re.compile(r"\b(9\d\d|23|29|31|37|41|71|47|97|maul|smashing)\b")


def lens(table, *own):
    return Lens.for_player(own, table.state, table.state)


def each_step():
    table = fencers(a=OGRE, b=KNIGHT)
    yield table.when("draw", "a", weapon="maul")
    yield table.attack(1, weapon="maul")
    yield table.when("take_hit", "b")
    yield table.when("repartee", "a", target="b", intention="goad", rolls=df(repartee=1, b__repartee=1))
    yield table.when("presence", "a", targets=["b"], rolls=df(presence=1, b__mettle=1))
    yield table.when("pass", "a").attack(0, "b", "a")
    yield table.defend("parry", 1, "a")
    yield table.when("repartee", "b", target="a", intention="goad", rolls=df(repartee=0, a__repartee=1))
    yield table.end_round()


@pytest.mark.parametrize("own", [(), ("b",)], ids=["spectator", "foe"])
def test_nothing_of_a_veiled_sheet_shows_in_events_state_or_narration(own):
    for table in each_step():
        seen = lens(table, *own)
        shown = [seen.show_state(SYSTEM, table.state), seen.show_all(table.last.events), table.told(seen)]
        assert not SECRETS.findall(str(shown))
        assert SECRETS.findall(str(table.state.dump()))


def test_totals_are_called_aloud_and_a_player_sees_what_they_lost():
    table = fencers(a={"visibility": "veiled", "skills": {"sword": 1}}, b={"armor": 1}).attack(1)
    assert table.told(lens(table, "b")) == "A attacks B: Great (+2), needing Poor (-2)."
    pending = {"actor": "a", "target": "b", "kind": "melee", "result": 2, "difficulty": -2}
    assert lens(table, "b").show_state(SYSTEM, table.state)["attack"] == pending
    assert table.defend("parry", 0).told(lens(table, "b")) == (
        "B tries to parry with sword: Fair (0), which is not enough. A hits B by 2, against armor 1. "
        "B is wounded and loses 2 body, down to 2 (-2 to rolls)."
    )


def test_a_player_sees_their_own_arithmetic_and_that_a_veiled_foe_bleeds():
    table = fencers(b={"visibility": "veiled", "body": 1, "armor": 1, "mettle": 3}).attack(2)
    assert table.when("take_hit", "b", rolls=df(mettle=0)).told(lens(table, "a")) == (
        "B makes no defense. A hits B by 4, for 4 + 2 weapon = 6 damage. B is wounded. B is bleeding. "
        "B fights to stay conscious: Fair (0), and does."
    )


def test_the_damage_of_repartee_is_withheld_if_either_is_veiled_since_it_would_give_their_traits_away():
    for veiled in "ab":
        table = fencers(**{veiled: {"visibility": "veiled"}})
        table.when("repartee", "a", target="b", intention="goad", rolls=df(repartee=2, b__repartee=0))
        (result,) = lens(table).show_state(SYSTEM, table.state)["social"]
        assert (result["degree"], "damage" in result, "damage" in table.told(lens(table))) == (2, False, False)
