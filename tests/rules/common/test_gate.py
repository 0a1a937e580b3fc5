from tests.rules.fudge.fights import ENGINE, FudgeTable, df, fencers


def test_before_the_start_there_is_no_round_turn_or_order_and_nobody_acts():
    table = FudgeTable(ENGINE, {"a": {}, "b": {}})
    assert (table.state.status, table.state.round, table.turn, table.state.order) == ("setup", 0, None, ())
    assert table.choices == [{"type": "start"}]
    table.refuses("not_started", "pass", "a")
    table.refuses("not_started", "next_round")


def test_a_fight_starts_once_and_with_two_who_have_not_left():
    table = FudgeTable(ENGINE, {"a": {}, "b": {}}).when("leave", "b")
    assert table.choices == []
    table.refuses("too_few_combatants", "start")
    fencers().refuses("already_started", "start")


def test_it_may_start_with_one_of_the_two_down_but_not_with_both():
    table = FudgeTable(ENGINE, {"a": {}, "b": {}}).adjust("a", body=-5).adjust("b", body=-5)
    table.refuses("too_few_combatants", "start")
    table.adjust("b", body=4).when("start", rolls=table.initiative("b"))
    assert (table.state.order, table.turn, table.state.winner) == (("b",), "b", "b")
    assert table.adjust("a", body=4).state.order == ("b", "a")


def test_only_the_one_whose_turn_it_is_acts():
    table = fencers("abc").when("leave", "c")
    assert table.refuses("out_of_turn", "pass", "b") == "It is A's turn, not B's."
    table.refuses("not_active", "pass", "c")
    assert "nobody's turn" in table.when("pass", "a").when("pass", "b").refuses("out_of_turn", "pass", "a")


def test_an_answer_needs_a_question():
    fencers().refuses("no_prompt", "dodge", "a")
    fencers().refuses("no_prompt", "roll", "a", rolls=df(attack=0))


def test_while_a_prompt_is_open_only_its_answer_is_accepted():
    table = fencers("abc").attack(0)
    assert table.refuses("prompt_open", "pass", "b").endswith("with one of: `parry`, `dodge`, `take_hit`.")
    assert table.refuses("prompt_open", "dodge", "c") == "B must first answer the `defend` prompt."
    table.refuses("prompt_open", "next_round", force=True)
    table.refuses("prompt_open", "join", combatant={"name": "D"})


def test_the_gm_may_still_rule_adjust_and_remove_someone():
    table = fencers("abc").attack(0).when("ruling", note="Mind the step.").adjust("a", armor=1).when("leave", "c")
    assert (table.asked, table.turn) == ([("b", "defend")], "a")


def test_an_answer_that_names_its_prompt_is_good_for_that_one_only():
    table = fencers().attack(0)
    assert {choice["prompt"] for choice in table.choices} == {"3-1"}
    table.refuses("stale_prompt", "take_hit", "b", prompt="2-1")
    assert table.when("take_hit", "b", prompt="3-1").last.answers == "3-1"
    table.refuses("stale_prompt", "take_hit", "b", prompt="3-1")


def test_an_unknown_name_gets_a_suggestion():
    table = FudgeTable(ENGINE, {"kara": {}, "ogre": {}})
    assert "did you mean 'ogre'" in table.refuses("unknown_combatant", "attack", "kara", target="orge")
    assert "did you mean 'attack'" in table.refuses("invalid_request", "atack", "kara")
    assert "did you mean 'target'" in table.refuses("invalid_request", "attack", "kara", targt="ogre")
    assert "Unknown fudge action" in table.refuses("invalid_request", ["attack"])


def test_a_ruling_needs_its_note_and_changes_nothing():
    table = fencers()
    before = table.state
    table.refuses("invalid_request", "ruling")
    assert table.when("ruling", note="It rains.").state == before


def test_closing_ends_everything_for_good():
    table = fencers().attack(0).when("close")
    assert (table.state.status, table.turn, table.asked, table.choices) == ("closed", None, [], [])
    assert "fork it" in table.refuses("encounter_closed", "ruling", note="One more thing.")


def test_the_hidden_are_veiled_by_any_action_but_a_pass():
    table = fencers(a={"visibility": "hidden"}).when("pass", "a").then("a", visibility="hidden")
    assert table.end_round().when("other", "a").then("a", visibility="veiled").state["a"].sheet.visibility == "veiled"


def test_nobody_targets_themselves_or_those_who_are_gone():
    table = fencers("abc").when("leave", "c")
    assert "their own target" in table.refuses("bad_target", "attack", "a", target="a")
    assert "`left`" in table.refuses("bad_target", "attack", "a", target="c")


def test_whoever_has_the_turn_is_offered_only_what_would_be_accepted():
    choices = fencers().choices
    assert {"type": "pass", "actor": "a"} in choices
    assert all(fencers().when(**choice).state != fencers().state for choice in choices)
