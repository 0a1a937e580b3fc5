import pytest

from tests.rules.fudge.fights import ARCHER, SWORD, df, fencers

BOW, DIRK = {"id": "bow", "ranged": True}, {"id": "dirk"}


@pytest.mark.parametrize("defense", ["parry", "block", "dodge"])
@pytest.mark.parametrize(("total", "body"), [(2, 4), (1, 4), (0, 2)])
def test_a_defense_costs_a_second_and_wins_a_tie(defense, total, body):
    table = fencers(b={"shield": True, "skills": {"sword": 0, "shield": 0, "dodge": 0}})
    table.attack(1).defend(defense, total).then("b", body=body, seconds_left=5)
    assert (table.asked, table.state.attack) == ([], None)


def test_taking_the_hit_is_free():
    fencers().attack(0).when("take_hit", "b").then("b", body=2, seconds_left=6)


def test_with_no_second_left_there_is_no_question():
    table = fencers().adjust("b", seconds_left=0).attack(0).then("b", body=2)
    assert table.asked == []


def test_with_no_defense_left_there_is_no_question():
    table = fencers("abc", c={"weapons": []}).attack(0, target="c").defend("dodge", 0, "c").when("pass", "a")
    assert table.attack(0, "b", "c").then("c", body=2).asked == []


def test_one_dodge_a_round_and_any_number_of_parries():
    table = fencers("abcd").attack(0, target="d").defend("dodge", 0, "d").when("pass", "a").attack(0, "b", "d")
    assert table.options == {"parry", "take_hit"}
    table.refuses("against_the_rules", "dodge", "d")
    table.defend("parry", 0, "d").when("pass", "b").attack(0, "c", "d").defend("parry", 0, "d")
    table.then("d", body=4, seconds_left=3)


def test_a_parry_uses_the_first_ready_melee_weapon_unless_one_is_named():
    armed = {"weapons": [BOW, {"id": "axe", "ready": False}, DIRK, SWORD]}
    assert "parry with dirk: 0 - 2 dirk" in fencers(b=armed).attack(0).defend("parry", 0).told()
    assert "parry with sword: Fair" in fencers(b=armed).attack(0).defend("parry", 0, weapon="sword").told()


def test_a_parry_needs_a_ready_melee_weapon():
    table = fencers(b={"weapons": [BOW, SWORD | {"ready": False}]}).attack(0)
    assert table.options == {"dodge", "take_hit"}
    assert "B has none" in table.refuses("against_the_rules", "parry", "b")
    assert "bow is a ranged one" in table.refuses("against_the_rules", "parry", "b", weapon="bow")
    assert "not ready" in table.refuses("against_the_rules", "parry", "b", weapon="sword")


def test_a_block_needs_a_shield():
    assert "needs a shield" in fencers().attack(0).refuses("against_the_rules", "block", "b")


def test_a_missile_is_blocked_or_dodged_and_never_parried():
    table = fencers(a=ARCHER, b={"shield": True}).attack(0, weapon="bow")
    assert table.options == {"block", "dodge", "take_hit"}
    assert "cannot be parried" in table.refuses("against_the_rules", "parry", "b")


def test_standing_orders_parry_with_the_best_weapon():
    table = fencers(b={"weapons": [DIRK, SWORD], "orders": "always parry"})
    table.when("attack", "a", target="b", weapon="sword", rolls=df(attack=0, b__parry=0))
    assert "B tries to parry with sword" in table.then("b", body=4).told()
