from tests.rules.palladium.fights import KNIFE, PAIRED, SWORD, given, pinned


def test_a_turn_offers_every_target_foes_first_with_the_hardest_weapon_first():
    choices = given(a={"side": "us", "weapons": [KNIFE, SWORD]}, b={"side": "us"}, c={}).choices
    assert [(choice.get("target", choice["type"]), choice.get("weapon")) for choice in choices] == [
        *[(target, weapon) for target in "cb" for weapon in ("sword", "knife", None)],
        ("other", None),
        ("pass", None),
    ]


def test_a_hold_offers_its_release_and_its_escape():
    fight = pinned()
    assert {"type": "release", "actor": "b"} in fight.choices
    assert {"type": "break_free", "actor": "a", "holder": "b"} in fight.when("pass", "b").choices


def test_a_standing_order_to_parry_takes_the_best_weapon():
    fight = given(b={"orders": "always parry", "weapons": [SWORD, KNIFE | {"wp_parry": 3}]})
    fight.when("strike", "a", target="b", rolls={"strike": 12, "b.parry": 9})
    assert "B tries to parry with knife: 9 + 3 WP = 12 against 12. The blow is stopped." in fight.told()


def test_paired_weapons_offer_first_to_strike_back_and_parry():
    choices = [choice for choice in given(b=PAIRED).strike(12).choices if choice["type"] == "simultaneous"]
    assert (choices[0]["weapon"], choices[0]["parry_with"], choices[-1]["second_weapon"]) == ("sword", "club", "club")
