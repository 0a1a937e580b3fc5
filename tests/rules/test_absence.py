"""What the clock answers, as `docs/play-by-post.md` tells it."""

import pytest

from rules.absence import answer_for, unanswered
from tests.rules.duel.fights import GUNNER, SABER, a_and_b_locked, a_holds_b, duel
from tests.rules.fudge.fights import fencers
from tests.rules.palladium.fights import ARCHER, KNIFE, SWORD, given, pinned

VEILED = {"visibility": "veiled"}
GUARDED = {"weapons": [SWORD, KNIFE | {"wp_parry": 2}]}
UNAVOIDABLE = {"weapons": [{"id": "gun", "ranged": True, "avoidable": False}]}
NIMBLE = SABER | {"shield": True, "modifiers": {"avoid": 3}}

ANSWERS = {
    "the best free parry": (given(b=GUARDED | {"spd_bonus": 9}).strike(14), "parry knife"),
    "a parry, though armor would take it all": (given(b={"armor": {"ar": 18, "sdc": 99}}).strike(14), "parry sword"),
    "a parry that needs a 20, from a veiled foe": (given(a=VEILED | {"pp": 30}).strike(19), "parry sword"),
    "no paid parry": (given(b={"hand_to_hand": False}).strike(14), "take_hit"),
    "no paid dodge": (given(a=ARCHER).strike(14, "bow"), "take_hit"),
    "nothing that orders forbid": (given(b={"orders": "never parry"}).strike(14), "take_hit"),
    "a paid defense, if orders forbid the rest": (
        given(a=ARCHER, b=ARCHER | {"orders": "never take the hit"}).strike(14, "bow"),
        "dodge",
    ),
    "no roll with a punch": (given().strike(14, "club").when("take_hit", "b"), "take_hit"),
    "no upkeep": (pinned().next_round(), "release"),
    "the best Fudge defense": (fencers(b={"skills": {"dodge": "Good"}}).attack(1), "dodge"),
    "a hopeless one that softens the blow": (fencers(a=VEILED | {"skills": {"sword": 3}}).attack(4), "parry sword"),
    "not the second kept for an attack": (fencers().adjust("b", seconds_left=1).attack(1), "take_hit"),
    "the last second, once the turn is over": (
        fencers("ba").when("other", "b", seconds=5).when("pass", "b").attack(1),
        "parry sword",
    ),
    "a block": (duel(b=SABER | {"modifiers": {"block": 2}}).attacks("a", "b", 12), "block"),
    "an avoidance of what cannot be blocked": (duel(a=GUNNER).attacks("a", "b", 12), "avoid"),
    "a block of what cannot be avoided": (duel(a=UNAVOIDABLE, b=NIMBLE).attacks("a", "b", 12), "block"),
    "no better than the player would know": (duel(a=UNAVOIDABLE | VEILED, b=NIMBLE).attacks("a", "b", 12), "avoid"),
    "a block of the deadly blow, though a shot gets past it": (
        duel("acb", a=GUNNER, b=SABER | {"hp": 15, "modifiers": {"block": 8, "avoid": -2}})
        .attacks("a", "b", 3)
        .attacks("c", "b", 15),
        "block",
    ),
    "a block and not an escape": (a_holds_b().attacks("a", "b", 18), "block"),
    "its roll in a lock": (a_and_b_locked(), "roll_lock"),
}


@pytest.mark.parametrize(("table", "expected"), ANSWERS.values(), ids=ANSWERS)
def test_the_clock_gives(table, expected):
    answer = answer_for(table.engine, table.state, "b")
    assert f"{answer.type} {getattr(answer, 'weapon', '')}".strip() == expected


def test_a_standing_order_comes_first_whatever_it_costs():
    table = given().strike(14)
    ordered = given(b={"orders": "always dodge"}).state["b"].sheet
    assert answer_for(table.engine, table.state.changing("b", sheet=ordered), "b").type == "dodge"


def test_a_plain_turn_is_no_question():
    for table in (given(), fencers(), duel(), a_holds_b().passes("a")):
        assert unanswered(table.engine.system, table.state) == []


def test_a_prompt_is_a_question_even_while_a_roll_has_put_it_aside_and_so_is_a_turn_under_attack():
    for table, prompt in ((given().strike(14), "3-1"), (duel().attacks("a", "b", 9), None)):
        (asked,) = unanswered(table.engine.system, table.state)
        assert (asked.combatant, asked.prompt) == ("b", prompt)
        assert unanswered(table.engine.system, table.when("parry" if prompt else "block", "b").state) == [asked]
