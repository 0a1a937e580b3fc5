from tests.rules.palladium.fights import given


def test_neither_side_defends_and_both_blows_land():
    fight = given().strike(12).when("simultaneous", "b", weapon="knife", rolls={"strike": 9, "damage": 6})
    fight.then("a", sdc=4, attacks_left=1).then("b", sdc=3, attacks_left=1)
    assert fight.turn == "b"


def test_a_return_blow_can_miss_and_the_first_still_lands():
    given().strike(12).when("simultaneous", "b", rolls={"strike": 4}).then("a", sdc=10).then("b", sdc=3)


def test_both_may_roll_with_the_punch_first_blow_first():
    fight = given().strike(12, "club").when("simultaneous", "b", rolls={"strike": 9, "damage": 4})
    assert fight.asked == [("b", "impact")]
    fight.when("roll_with_punch", "b", rolls={"roll": 12}).when("roll_with_punch", "a", rolls={"roll": 9})
    fight.then("a", sdc=8, attacks_left=0).then("b", sdc=7, attacks_left=0)


def test_the_return_blow_of_the_fallen_lands_before_the_fight_is_decided():
    fight = given(a={"hp": 4, "sdc": 0}, b={"hp": 1, "sdc": 0, "pe": 3}).strike(12)
    fight.when("simultaneous", "b", rolls={"strike": 9, "damage": 4}).then("b", status="dead")
    assert not fight.state.decided
    fight.when("take_hit", "a").then("a", status="coma")
    assert (fight.state.decided, fight.state.winner, fight.turn) == (True, None, None)
