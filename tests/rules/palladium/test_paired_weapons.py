import pytest

from tests.rules.palladium.fights import ARCHER, BOW, CLUB, KNIFE, PAIRED, SWORD, given

KNIFE_BACK = {"weapon": "knife", "rolls": {"strike": 9, "damage": 6}}


def strike_with_both(fight, weapon="sword", second="knife", die=12):
    rolls = {"strike": die, "damage": [1, 2], "second_damage": {"total": 4}}
    return fight.when("strike", "a", target="b", weapon=weapon, second_weapon=second, rolls=rolls)


def test_two_weapons_make_one_strike_with_the_first_wp_and_bonuses_once():
    weapons = [SWORD | {"wp_strike": 1}, KNIFE | {"wp_strike": 5}]
    fight = strike_with_both(given(a=PAIRED | {"ps": 16, "weapons": weapons}))
    assert fight.state.blow.total == 13
    fight.when("take_hit", "b").then("b", sdc=2).then("a", attacks_left=1)


@pytest.mark.parametrize(("second", "asked"), [("mace", [("b", "impact")]), ("knife", [])])
def test_two_weapons_are_blunt_only_if_both_are(second, asked):
    fight = given(a=PAIRED | {"weapons": [CLUB, CLUB | {"id": "mace"}, KNIFE]})
    assert strike_with_both(fight, "club", second).when("take_hit", "b").asked == asked


def test_striking_with_both_gives_up_the_parry_until_the_next_turn_even_on_a_miss():
    fight = strike_with_both(given(a=PAIRED), die=2).strike(12, actor="b", target="a")
    assert "two weapons" in fight.refuses("against_the_rules", "parry", "a")
    fight.when("take_hit", "a").when("pass", "a").strike(12, actor="b", target="a")
    assert "parry" in fight.options


def test_the_parry_comes_back_when_the_round_ends():
    fight = strike_with_both(given(a=PAIRED), die=2).next_round("b", "a").strike(12, actor="b", target="a")
    assert "parry" in fight.options


def test_the_parry_comes_back_when_the_next_turn_follows_at_once():
    strike_with_both(given(a=PAIRED).adjust("b", attacks_left=0), die=2).then("a", off_guard=False)


@pytest.mark.parametrize(("die", "sdc"), [(12, 10), (11, 3)])
def test_the_defender_may_strike_back_with_one_and_parry_with_the_other(die, sdc):
    fight = given(b=PAIRED).strike(12)
    fight.when("simultaneous", "b", weapon="knife", parry_with="sword", rolls={"strike": 9, "damage": 6, "parry": die})
    fight.then("a", sdc=4).then("b", sdc=sdc, attacks_left=1)


def test_an_untrained_defender_pays_for_both():
    both = {"weapon": "knife", "parry_with": "sword", "rolls": {"strike": 2, "parry": 12}}
    given(b=PAIRED | {"hand_to_hand": False}).strike(12).refuses("cannot_pay", "simultaneous", "b", **both)
    fight = given(b=PAIRED | {"hand_to_hand": False, "attacks": 2}).strike(12)
    fight.when("simultaneous", "b", **both).then("b", attacks_left=0, sdc=10)


def test_the_defender_may_strike_back_with_both_but_then_not_parry():
    fight, both = given(b=PAIRED, c={}).strike(12), {"weapon": "knife", "second_weapon": "club"}
    fight.refuses("invalid_request", "simultaneous", "b", **both, parry_with="sword")
    fight.adjust("b", attacks_left=1)
    fight.when("simultaneous", "b", **both, rolls={"strike": 9, "damage": 1, "second_damage": [2, 3]})
    fight.then("a", sdc=4).then("b", off_guard=True)


def test_the_first_striker_may_only_parry_the_return_blow_with_the_first_free_other_weapon():
    fight = given(a=PAIRED | {"weapons": [BOW, SWORD, KNIFE, CLUB]}).strike(12).when("simultaneous", "b", **KNIFE_BACK)
    assert (fight.asked, fight.options) == ([("a", "defend")], {"parry", "take_hit"})
    for answer in ("dodge", "entangle", "simultaneous"):
        fight.refuses("against_the_rules", answer, "a")
    fight.refuses("against_the_rules", "parry", "a", weapon="sword")
    assert "parry with knife" in fight.when("parry", "a", rolls={"parry": 9}).then("a", sdc=10).told()


@pytest.mark.parametrize(
    "first", [{"weapon": None}, {"weapon": "bow"}, {"weapon": "sword", "second_weapon": "knife"}], ids=str
)
def test_the_return_blow_is_parried_only_after_striking_with_one_melee_weapon(first):
    fight = given(a=PAIRED | ARCHER | {"unarmed_damage": "1"}, b=ARCHER | {"attacks": 1})
    fight.when("strike", "a", target="b", **first, rolls={"strike": 12})
    back = {"weapon": "bow" if first["weapon"] == "bow" else "sword"}
    damage = {} if first["weapon"] is None else {"a.damage": [1, 1], "a.second_damage": 1}
    fight.when("simultaneous", "b", **back, rolls={"strike": 9, "damage": [3, 3], **damage}).then("a", sdc=4)


@pytest.mark.parametrize(
    ("sheet", "weapon", "second"),
    [({}, "sword", "knife"), (PAIRED, "sword", "sword"), (PAIRED, None, "knife"), (PAIRED | ARCHER, "sword", "bow")],
)
def test_a_pair_needs_the_skill_and_two_different_melee_weapons(sheet, weapon, second):
    fight = given(a=sheet, b=sheet)
    fight.refuses("against_the_rules", "strike", "a", target="b", weapon=weapon, second_weapon=second)
    fight.strike(12).refuses("against_the_rules", "simultaneous", "b", weapon=weapon, parry_with=second)
