from tests.rules.common.brawl import brawlers
from tests.rules.duel.fights import SABER, duel
from tests.rules.fudge.fights import ENGINE, FudgeTable, df, fencers


def swing(**fields):
    return fencers().when("attack", "a", target="b", weapon="sword", **fields)


def test_an_action_that_lacks_a_roll_waits_with_no_effect():
    table = swing().then("a", seconds_left=6)
    (prompt,) = table.state.prompts
    assert (prompt.combatant, prompt.kind, prompt.purpose, prompt.formula) == ("a", "roll", "attack", "4dF")
    assert (table.happened, table.last.rolls, table.choices) == (["roll_awaited"], [], [])


def test_it_takes_effect_with_its_last_roll():
    table = swing().when("roll", "a", rolls=df(attack=1), prompt="3-1").then("a", seconds_left=5)
    assert (table.asked, table.state.waiting, table.last.answers) == ([("b", "defend")], None, "3-1")


def test_each_owner_is_asked_in_turn_and_the_rolls_so_far_are_kept():
    table = fencers("abc").when("presence", "a", targets=["b", "c"], rolls=df(presence=4))
    assert (table.asked, table.when("roll", "b", rolls=df(mettle=0)).asked) == ([("b", "roll")], [("c", "roll")])
    table.when("roll", "c", rolls=df(mettle=1))
    assert [(roll.combatant, roll.total) for roll in table.last.rolls] == [("a", 4), ("b", 0), ("c", 1)]


def test_the_roll_prompt_stands_in_place_of_the_one_being_answered():
    table = fencers().attack(1).when("dodge", "b", prompt="3-1")
    assert table.asked == [("b", "roll")]
    table.refuses("prompt_open", "take_hit", "b")
    assert table.when("roll", "b", rolls=df(dodge=1)).then("b", body=4, seconds_left=5).asked == []


def test_a_modifier_counts_whether_it_came_with_the_action_or_with_the_roll():
    assert swing(modifier=1).when("roll", "a", rolls=df(attack=0), modifier=2).state.attack.result == 3


def test_a_modifier_on_a_later_roll_does_not_change_an_earlier_one():
    table = FudgeTable(ENGINE, {"a": {}, "b": {}}).when("start", rolls=df(b__initiative=2))
    table.when("roll", "a", rolls=df(initiative=0), modifier=2).when("roll", "a", rolls=df(initiative=-4), modifier=3)
    assert table.when("roll", "b", rolls=df(initiative=0)).state.order == ("b", "a")


def test_a_modifier_counts_for_each_throw_that_came_with_it():
    table = FudgeTable(ENGINE, {"a": {}, "b": {}}).when("start", rolls={"b.initiative": "++00 +000"})
    assert table.when("roll", "a", rolls={"initiative": "0000 0000"}, modifier=2).state.order == ("a", "b")


def test_a_modifier_on_a_roll_does_not_reach_what_standing_orders_do_next():
    eager = SABER | {"orders": "always counter"}
    table = duel(a=eager, b=eager).when("attack", "a", target="b", rolls={"b.block": 20, "b.attack": 4, "block": 20})
    table.when("roll", "a", rolls={"attack": 2}, modifier=6).when("roll", "a", rolls={"attack": 10})
    table.when("roll", "b", rolls={"block": 1}).then("b", hp=95)


def test_the_answer_must_bring_the_awaited_roll_and_come_from_its_owner():
    table = swing()
    assert "awaited, and is missing" in table.refuses("bad_roll", "roll", "a", rolls=df(parry=0))
    table.refuses("bad_roll", "roll", "a")
    table.refuses("prompt_open", "roll", "b", rolls=df(a__attack=0))


def test_the_answer_is_checked_against_the_dice_in_the_prompt():
    table = brawlers().when("grab", "a", target="b", grip="1d4 + 1")
    assert table.state.prompts[0].formula == "1D4+1"
    table.refuses("bad_roll", "roll", "a", rolls={"grip": 5})
    assert table.when("roll", "a", rolls={"grip": 4}).state.hold_by("a").score == 5


def test_meanwhile_the_gm_may_rule_or_close_but_not_adjust_or_remove():
    table = swing().when("ruling", note="On the table, please.")
    table.refuses("roll_awaited", "adjust", "a", set={"body": 1})
    table.refuses("roll_awaited", "leave", "b")
    assert (table.when("close").asked, table.state.waiting) == ([], None)


def test_a_gms_action_waits_too_when_it_lets_a_blow_land():
    table = fencers().attack(4).adjust("b", seconds_left=0).then("b", seconds_left=6, body=4)
    table.when("roll", "b", rolls=df(mettle=0)).then("b", seconds_left=0, body=0, status="unconscious")


def test_a_sentence_about_the_gms_own_roll_starts_with_a_capital():
    table = duel().when("effect", name="rockfall", targets=["a"], damage="1D6")
    assert table.told() == "Waiting for the GM to roll damage (1D6)."
    assert table.when("roll", "_gm_", rolls={"damage": 3}).told().startswith("The GM gives the damage roll.")
