import pytest

from events.secrecy import GM
from projections.views.visibility import Lens
from rules.permissions import reserved_field
from tests.rules.fudge.fights import df, fencers
from tests.rules.palladium.fights import ENGINE, FIGHTER, Fight, given


def verdict(table):
    return next(event.success for event in table.last.events if event.type == "checked")


@pytest.mark.parametrize(("die", "success"), [(10, True), (9, False)])
def test_a_check_adds_the_sheets_bonus_wins_a_tie_and_takes_no_turn(die, success):
    fight = given(b={"checks": {"Magic": 2}}).when("check", "b", name="MAGIC", against=12, rolls={"check": die})
    assert f"B makes a check of magic: {die} + 2 magic = {die + 2}, needing 12." in fight.told()
    assert (verdict(fight), fight.turn, fight.happened) == (success, "a", ["checked"])


def test_with_no_number_to_meet_it_neither_succeeds_nor_fails_and_it_may_come_before_the_start():
    fight = Fight(ENGINE, {"a": FIGHTER}).when("check", "a", name="luck", formula="2D6+1", rolls={"check": [3, 4]})
    assert (verdict(fight), fight.told()) == (None, "A makes a check of luck: 8.")


@pytest.mark.parametrize(("die", "success"), [(55, True), (56, False)])
def test_bonuses_raise_the_number_of_a_percentile_check(die, success):
    fight = given(a={"checks": {"prowl": 10}}).when("check", "a", name="prowl", under=40, modifier=5)
    assert fight.state.prompts[0].formula == "1D100"
    fight.when("roll", "a", rolls={"check": die})
    assert f"{die}, needing 40 + 5 modifier + 10 prowl = 55 or less" in fight.told() and verdict(fight) is success


def test_in_fudge_it_is_a_listed_check_an_attribute_or_a_skill_and_wounds_count():
    table = fencers(a={"checks": {"poison": 3}, "mettle": "Great", "skills": {"climb": "Good"}}).adjust("a", body=3)
    for name, total in {"poison": 2, "Mettle": 1, "climb": 0, "swim": -3}.items():
        table.when("check", "a", name=name, against="Fair", rolls=df(check=0))
        assert table.last.events[0].roll.total == total
    assert table.told() == "A makes a check of swim: 0 - 2 swim - 1 wounds = Terrible (-3), needing Fair (0). It fails."


def test_a_check_during_a_prompt_waits_for_its_roll_and_leaves_the_prompt_as_it_was():
    fight = given().strike(15)
    prompts = fight.state.prompts
    assert fight.when("check", "b", name="horror", against=12).asked == [("b", "roll")]
    assert "give this check's roll" in fight.refuses("roll_awaited", "check", "a", name="luck")
    assert fight.when("check", "a", name="luck", rolls={"check": 3}).asked == [("b", "roll")]
    assert fight.when("roll", "b", rolls={"check": 12}).state.prompts == prompts and verdict(fight)


def test_a_check_that_waits_does_not_reopen_a_decided_fight():
    fight = given().adjust("b", hp=0).when("check", "b", name="coma", under=30)
    assert fight.state.decided and fight.when("roll", "b", rolls={"check": 9}).happened == ["roll_supplied", "checked"]


def test_a_secret_check_is_the_gms_roll_and_no_player_sees_or_is_asked_anything():
    fight = given(b={"checks": {"perception": 1}}).when("check", "b", name="perception", secret=True, modifier=2)
    player = Lens.for_player({"b"}, fight.state, fight.state)
    shown = player.show_state(ENGINE.system, fight.state)
    assert fight.asked == [(GM, "roll")] and (shown["prompts"], shown["waiting_on_gm"]) == ([], True)
    assert "The GM must first" in fight.refuses("prompt_open", "roll", "b", rolls={"check": 20})
    assert "in secret: 9 + 2 modifier + 1 perception = 12" in fight.when("roll", rolls={"check": 9}).told()
    assert (fight.told(player), player.show_all([*fight.last.events, *fight.last.rolls])) == ("", [])
    assert fight.when("check", "b", name="luck", secret=True, rolls={"b.check": 4}).last.rolls[0].combatant == GM
    fight.refuses("no_prompt", "roll", rolls={"check": 9})


def test_neither_a_check_nor_a_save_reveals_someone_hidden():
    fight = given(b={"visibility": "hidden"}).when("check", "b", name="prowl", rolls={"check": 3})
    fight.when("effect", name="gas", targets=["b"], save={"name": "poison", "against": 14}, rolls={"b.save": 2})
    assert fight.then("b", visibility="hidden").told(Lens.for_player({"a"}, fight.state, fight.state)) == ""


def test_what_is_refused():
    assert "not both" in given().refuses("invalid_request", "check", "a", name="x", against=3, under=3)
    given().when("leave", "b").refuses("not_active", "check", "b", name="x")


@pytest.mark.parametrize(
    ("role", "dice", "fields", "reserved"),
    [
        ("player", "mixed", {"secret": True}, "secret"),
        ("player", "server", {"formula": "d20+9"}, "formula"),
        ("player", "mixed", {"formula": "d20+9"}, None),
        ("player", "server", {"under": 40}, None),
        ("gm", "server", {"formula": "d4", "secret": True}, None),
    ],
)
def test_what_only_a_gm_may_give(role, dice, fields, reserved):
    action = ENGINE.read_action({"type": "check", "actor": "a", "name": "x"} | fields)
    assert reserved_field(role, dice, action) == reserved
