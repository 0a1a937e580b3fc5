import pytest

from events.secrecy import GM
from tests.rules.duel.fights import duel
from tests.rules.fudge.fights import df, fencers
from tests.rules.palladium.fights import given

MAGIC = {"name": "magic", "against": 12}
DAZED = {"name": "dazed"}


def effect(table, targets="b", actor=None, **fields):
    return table.when("effect", actor, name="spell", targets=list(targets), **fields)


def test_one_roll_serves_all_targets_and_a_save_halves_it_and_spares_the_condition():
    rolls = {"damage": [6, 5, 4], "b.save": 11, "c.save": 10}
    fight = effect(given(c={"checks": {"magic": 2}}), "bc", "a", damage="3D6", save=MAGIC, condition=DAZED, rolls=rolls)
    fight.then("b", sdc=0, hp=15).then("c", sdc=3, hp=20, conditions=()).then("a", attacks_left=2)
    assert (
        "A uses spell on B, C, for 15 damage. B tries to save against magic: 11, needing 12. It fails." in fight.told()
    )
    assert "C is hit for 15, halved by the save = 7 damage." in fight.told() and fight.state["b"].conditions


def test_a_save_may_leave_nothing():
    effect(given(), damage=9, save=MAGIC | {"success": "none"}, rolls={"b.save": 12}).then("b", sdc=10)


def test_with_no_actor_the_gm_is_asked_for_the_damage_and_then_each_target_for_the_save():
    fight = effect(given(), damage="2D6", save=MAGIC)
    assert (fight.asked, fight.told()) == ([(GM, "roll")], "Waiting for the GM to roll damage (2D6).")
    fight.refuses("roll_awaited", "effect", name="more", targets=["a"], damage=1)
    assert fight.when("roll", rolls={"damage": [3, 3]}).asked == [("b", "roll")]
    fight.when("roll", "b", rolls={"save": 1}).then("b", sdc=4)
    effect(fight, damage="1D6", rolls={"damage": 4}).then("b", sdc=0)


@pytest.mark.parametrize(
    ("sheet", "fields", "tracks"),
    [
        ({"armor": {"ar": 5, "sdc": 4}, "natural_ar": 19}, {"damage": 9}, {"armor_sdc": 0, "sdc": 5}),
        ({"armor": {"ar": 5, "sdc": 4}}, {"damage": 9, "armor": False}, {"armor_sdc": 4, "sdc": 1}),
        ({"armor": {"mdc": 5}}, {"damage": "3 M.D."}, {"armor_mdc": 2, "sdc": 10}),
        ({"armor": {"mdc": 5}}, {"damage": 99}, {"armor_mdc": 5, "sdc": 10}),
        ({"armor": {"mdc": 5}}, {"damage": "1 M.D.", "armor": False}, {"armor_mdc": 5, "status": "dead"}),
        ({"mdc": 8}, {"damage": "8 M.D."}, {"mdc": 0, "status": "coma"}),
    ],
)
def test_palladium_damage_meets_worn_armor_first_and_no_natural_ar(sheet, fields, tracks):
    effect(given(b=sheet), **fields).then("b", **tracks)


def test_palladium_healing_fills_hit_points_then_sdc_or_else_mdc_and_stops_at_full():
    fight = given(c={"mdc": 9}).adjust("b", hp=-2, sdc=0).adjust("c", mdc=1).adjust("a", hp=25)
    effect(fight, "abc", heal=25).then("b", hp=20, sdc=3, status="active").then("c", mdc=9).then("a", hp=25)
    assert "B is healed. B regains 22 HP (now 20). B regains 3 SDC (now 3)." in fight.told()


def test_healing_passes_over_the_dead_and_whoever_it_brings_round_gets_a_place_in_the_order():
    fight = given(c={}).adjust("b", hp=-30).adjust("c", hp=0).next_round("a")
    effect(fight, "bc", heal=5).then("b", status="dead", hp=-30).then("c", status="active")
    assert "It does nothing to B." in fight.told() and fight.state.order == ("a", "c")


def test_an_effect_during_a_prompt_that_fells_the_defender_settles_the_blow():
    fight = effect(given().strike(15), damage=30)
    assert (fight.asked, fight.state.blows) == ([], ()) and fight.state["b"].hp == -7


def test_fudge_damage_is_points_less_armor_with_a_roll_to_stay_conscious():
    table = effect(fencers(b={"armor": 2}), damage=5).then("b", body=2, penalty=-2)
    effect(table, damage=5, armor=False, rolls=df(b__mettle=2)).then("b", body=-1, status="unconscious", bleeding=True)
    effect(table, heal=9).then("b", body=4, penalty=0, status="active", bleeding=False)
    effect(table, damage=4, armor=False, save={"name": "dodge", "against": "Good"}, rolls=df(b__save=1)).then(
        "b", body=3
    )


def test_in_the_duel_healing_brings_back_the_defeated_and_what_waited_on_them_has_lapsed():
    fight = effect(duel("abc").attacks("a", "c", 9), "c", damage="11D10", rolls={"damage": {"total": 110}})
    fight.then("c", hp=0, status="defeated", incoming=())
    effect(fight, "c", heal=300).then("c", hp=100, status="active")
    assert effect(fight, "b", damage=100).turn == "c"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "needs `damage`, `heal`"),
        ({"damage": 1, "heal": 1}, "not both"),
        ({"damage": "lots"}, "Cannot read the dice formula"),
        ({"damage": "1D6 M.D."}, "has no mega-damage"),
        ({"damage": 1, "targets": ["b", "b"]}, "named twice"),
        ({"condition": DAZED | {"modifiers": {"atack": 1}}}, "did you mean 'attack'"),
        ({"condition": DAZED | {"forbids": ["turn"]}}, "did you mean 'turns'"),
        ({"condition": DAZED | {"each_round": {}}}, "either `damage` or `heal`"),
        ({"condition": DAZED | {"rounds": 1001}}, "at most 1,000"),
    ],
)
def test_a_refusal_names_its_cause(fields, said):
    assert said in duel().refuses("invalid_request", "effect", **{"name": "x", "targets": ["b"]} | fields)


def test_someone_who_has_left_is_no_target():
    duel("abc").when("leave", "c").refuses("bad_target", "effect", name="x", targets=["c"], damage=1)
