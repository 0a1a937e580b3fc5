"""What the table is told of a veiled fighter."""

import re

from projections.views.visibility import Lens
from tests.rules.palladium.fights import given

OGRE = {
    "visibility": "veiled",
    "hp": 811,
    "sdc": 0,
    "ps": 15 + 523,
    "bonuses": {"strike": 317},
    "natural_ar": 419,
    "weapons": [{"id": "maul", "damage": "2D6+613"}],
}


def seen_by(fight, *own):
    lens = Lens.for_player(own, fight.state, fight.state)
    return lens, lens.show_state(fight.engine.system, fight.state), lens.show_all(fight.last.events)


def test_of_a_veiled_strike_only_the_total_is_called_aloud():
    fight = given(a=OGRE).strike(20, "maul")
    lens, state, events = seen_by(fight, "b")
    assert fight.told(lens) == "A strikes B: 337."
    assert [(blow["actor"], blow["target"], blow["total"]) for blow in state["blows"]] == [("a", "b", 337)]
    assert not re.search(r"maul|811|538|317|419|613|critical'|natural_20'|kept", str([state, events]))


def test_a_player_sees_what_they_lost_to_a_veiled_foe_and_not_how():
    fight = given(a=OGRE, b={"hp": 5000}).hit(12, "maul")
    told = "B does not defend. A hits B. B loses 10 SDC (none left). B loses 1133 HP (now 3867)."
    assert fight.told(seen_by(fight, "b")[0]) == told


def test_a_player_sees_their_own_damage_and_not_a_veiled_foes_tracks():
    fight = given(a={"ps": 17}, b=OGRE | {"natural_ar": None}).hit(12)
    lens, state, events = seen_by(fight, "a")
    assert fight.told(lens) == "B does not defend. A hits B for 7 + 2 PS = 9 damage."
    assert "802" not in str([state, events])


def test_a_bounce_is_seen_and_a_veiled_rating_is_not():
    fight = given(b=OGRE).hit(12)
    assert fight.told(seen_by(fight)[0]) == "B does not defend. The blow bounces off B."
    assert fight.told().endswith("The blow bounces off B's natural AR of 419.")


def test_a_player_is_not_told_that_a_veiled_striker_rolled_a_natural_twenty():
    fight = given(a=OGRE, critical_defense="natural_20").strike(20, "maul").when("parry", "b", rolls={"parry": 3})
    assert "natural 20" in fight.told()
    assert "natural 20" not in fight.told(seen_by(fight, "b")[0])


def test_damage_given_early_is_kept_from_the_target_even_in_the_open():
    fight = given().strike(12)
    assert (fight.state.blow.kept.faces, [roll.purpose for roll in fight.last.rolls]) == ((3, 4), ["strike"])
    assert "faces" not in str(seen_by(fight, "b")[1:])
