"""A player's odds are the same whatever the secrets are."""

import pytest

from projections.fold.moment import Moment
from projections.views.odds import odds_for
from projections.views.viewer import Viewer
from tests.rules.duel.fights import SABER, a_holds_b, duel
from tests.rules.fudge.fights import fencers
from tests.rules.palladium.fights import given

GM, PLAYER = Viewer("gm"), Viewer("player", frozenset("b"))
VEILED = {"visibility": "veiled"}


def seen(viewer, table):
    return odds_for(viewer, Moment(table.seq, "", "", None, table.state, {}))


def shot_with(**gun):
    return duel(a=VEILED | {"weapons": [{"id": "gun", "ranged": True, **gun}]}).attacks("a", "b", 9)


def punched_for(damage):
    return duel(a={}).when("attack", "a", target="b", rolls={"attack": 11, "damage": damage})


def fell_for(damage):
    return given().when("fall", "b", damage="1D6", rolls={"damage": damage})


def disarmed_with(die):
    return duel(a=VEILED | SABER | {"modifiers": {"attack": 18 - die}}).attacks("a", "b", die, "disarm")


def totalled_20_with(die):
    return given(a=VEILED | {"bonuses": {"strike": 20 - die}}, b={"pp": 20}, critical_defense="natural_20").strike(die)


UNSEEN_DAMAGE = {
    "a blow's": (given().strike(12, damage=(1, 1)), given().strike(12, damage=(6, 6)), 7),
    "a fall's": (fell_for(1), fell_for(6), 3.5),
    "a fist's": (punched_for(1), punched_for(7), 5.5),
}
VEILED_SHEETS = {
    "strength": (given(a=VEILED).strike(12), given(a=VEILED | {"ps": 30}).strike(12)),
    "a natural 20": (totalled_20_with(20), totalled_20_with(15)),
    "a Fudge weapon": (fencers(a=VEILED).attack(1), fencers(a=VEILED | {"strength": 3}).attack(1)),
    "an unavoidable shot": (shot_with(), shot_with(avoidable=False)),
    "a disarm's 20": (disarmed_with(20), disarmed_with(18)),
}


@pytest.mark.parametrize(("one", "other", "average"), UNSEEN_DAMAGE.values(), ids=UNSEEN_DAMAGE)
def test_damage_rolled_early_is_known_only_to_the_gm(one, other, average):
    assert seen(GM, one) != seen(GM, other)
    assert seen(PLAYER, one) == seen(PLAYER, other)
    assert seen(PLAYER, one)[-1]["expected_damage"] == average


@pytest.mark.parametrize(("one", "other"), VEILED_SHEETS.values(), ids=VEILED_SHEETS)
def test_against_a_veiled_foe_a_player_gets_only_the_chance_against_the_total(one, other):
    assert seen(GM, one) != seen(GM, other)
    assert seen(PLAYER, one) == seen(PLAYER, other)
    assert {(each["expected_damage"], each["down"]) for each in seen(PLAYER, one)} == {(None, None)}
    assert any(each["success"] for each in seen(PLAYER, one))


def test_a_veiled_formula_is_not_given_away_by_being_too_large():
    table = given(a=VEILED | {"unarmed_damage": "100D1000"}).when("strike", "a", target="b", rolls={"strike": 12})
    assert [{each["too_large"] for each in seen(viewer, table)} for viewer in (GM, PLAYER)] == [{True}, {False}]


def test_nobody_gets_another_players_odds():
    table = given().strike(12)
    assert seen(Viewer("rival", frozenset("a")), table) == seen(Viewer("spectator", frozenset()), table) == []


def test_there_are_none_against_someone_hidden():
    for table in (duel().attacks("a", "b", 9), a_holds_b().passes("a")):
        assert seen(PLAYER, table)
        assert seen(PLAYER, table.adjusts("a", visibility="hidden")) == []


def test_no_answer_names_someone_hidden():
    table = duel("abc", c=SABER | {"visibility": "hidden"}).attacks("a", "b", 9)
    targets = [{each["action"].get("target") for each in seen(viewer, table)} for viewer in (GM, PLAYER)]
    assert targets == [{None, "a", "c"}, {None, "a"}]
