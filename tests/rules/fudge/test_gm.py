import pytest

from tests.rules.fudge.fights import ENGINE, FudgeTable, df, fencers


@pytest.mark.parametrize(
    ("bodies", "status", "bleeding"),
    [
        ([0], "active", False),
        ([-1], "active", True),
        ([-5], "dead", False),
        ([-5, -4], "unconscious", True),
        ([-5, 0], "unconscious", False),
        ([-5, 1], "active", False),
        ([-5, -3, -1], "unconscious", True),
        ([-5, -1, 0], "unconscious", False),
        ([-5, 0, 1], "active", False),
        ([9], "active", False),
    ],
)
def test_status_bleeding_and_penalty_follow_an_adjusted_body_with_no_roll(bodies, status, bleeding):
    table = fencers()
    for body in bodies:
        table.adjust("b", body=body)
    table.then("b", status=status, bleeding=bleeding, penalty=min(bodies[-1] - 4, 0))
    assert table.asked == []


def test_bleeding_that_was_stopped_starts_again_only_with_a_loss():
    table = fencers().adjust("b", body=-3, bleeding=False).then("b", bleeding=False)
    table.adjust("b", armor=1).adjust("b", body=-2).then("b", bleeding=False)
    table.adjust("b", body=-3).then("b", bleeding=True)


def test_the_penalty_follows_the_body_on_the_sheet():
    fencers().when("adjust", "b", set={"sheet.body": 6}).then("b", body=4, penalty=-2)


def test_exhaustion_follows_stamina():
    fencers().adjust("a", stamina=0).then("a", exhausted=True).adjust("a", stamina=1).then("a", exhausted=False)


def test_a_trait_is_set_in_words_and_an_unlisted_skill_is_raised_from_poor():
    table = fencers().when("adjust", "a", set={"strength": "great"}, add={"skills": {"Healing": 1, "SWORD": 2}})
    assert (table.state["a"].sheet.strength, table.state["a"].sheet.skills) == (
        2,
        {"sword": 2, "dodge": 0, "healing": -1},
    )


def test_taking_away_the_last_second_ends_the_turn():
    assert fencers().adjust("a", seconds_left=0).turn == "b"


def test_taking_away_the_defenders_seconds_lets_the_blow_land():
    assert fencers().attack(0).adjust("b", seconds_left=0).then("b", body=2).asked == []


def test_a_new_shield_changes_the_open_prompt_and_not_its_id():
    table = fencers().attack(0)
    asked = table.state.prompts[0].id
    assert (table.adjust("b", shield=True).state.prompts[0].id, "block" in table.options) == (asked, True)


def test_a_blow_in_the_air_keeps_the_weapon_that_made_it():
    fencers().attack(0).adjust("a", weapons=[]).when("take_hit", "b").then("b", body=2)


def test_a_blow_in_the_air_outlives_its_maker():
    table = fencers().attack(0).adjust("a", body=-5)
    assert (table.asked, table.turn, table.state.decided) == ([("b", "defend")], "a", False)
    table.when("take_hit", "b").then("b", body=2)
    assert (table.turn, table.state.winner) == ("b", "b")


@pytest.mark.parametrize(
    ("who", "turn", "fate"),
    [("a", "b", {"type": "leave"}), ("b", "a", {"type": "leave"}), ("b", "a", {"type": "adjust", "set": {"body": -5}})],
)
def test_an_attack_comes_to_nothing_when_either_leaves_or_its_target_dies(who, turn, fate):
    table = fencers("abc").attack(4).when(actor=who, **fate)
    assert (table.asked, table.state.attack, table.turn, "hit" in table.happened) == ([], None, turn, False)


def test_those_who_left_do_not_bleed_or_come_back():
    table = fencers("abc").adjust("b", body=-1).when("leave", "b").end_round().then("b", body=-1, bleeding=False)
    table.adjust("b", body=-2).then("b", bleeding=False).adjust("b", body=4).then("b", status="left")


def test_a_newcomer_goes_last_with_six_seconds():
    table = fencers().when("join", combatant={"name": "C"}).then("c", seconds_left=6)
    assert (table.state.order, table.turn) == (("a", "b", "c"), "a")


def test_after_the_round_ran_out_the_turn_is_the_first_newcomers():
    table = fencers().when("pass", "a").when("pass", "b").when("join", combatant={"name": "Imp", "count": 2})
    assert [table.turn, table.when("pass", "imp-1").turn, table.when("pass", "imp-2").turn] == ["imp-1", "imp-2", None]


def test_someone_passed_over_waits_for_the_next_round():
    table = fencers().adjust("b", body=-5).when("pass", "a").adjust("b", body=4)
    assert (table.turn, table.state.decided) == (None, False)


def test_someone_who_was_down_at_the_start_goes_last_when_revived():
    table = FudgeTable(ENGINE, {"z": {}, "a": {}, "b": {}}).adjust("z", body=-5)
    table.when("start", rolls=df(a__initiative=1, b__initiative=0)).when("pass", "a").when("pass", "b")
    assert table.adjust("z", body=-4).turn is None
    assert (table.adjust("z", body=1).turn, table.state.order) == ("z", ("a", "b", "z"))
