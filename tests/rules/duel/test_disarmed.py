from tests.rules.duel.fights import TWO_WEAPONS, duel


def b_disarmed():
    """It is B's turn."""
    return duel(b=TWO_WEAPONS).attacks("a", "b", 5, "disarm").passes("b", "a")


def test_a_disarm_needs_a_target_who_wields_a_weapon():
    duel(b={}).refuses("bad_target", "disarm", "a", target="b")


def test_the_disarmed_fight_unarmed():
    fight = b_disarmed().then("b", wielding=None, disarmed=True).attacks("b", "a", 12)
    assert fight.incoming("a") == [("b", "melee", 8)]


def test_recovering_costs_a_turn():
    assert b_disarmed().when("recover_weapon", "b").then("b", wielding="saber", disarmed=False).turn == "a"


def test_a_dropped_weapon_cannot_be_switched_to_but_can_be_recovered_later():
    fight = b_disarmed()
    fight.refuses("against_the_rules", "switch_weapon", "b", weapon="saber")
    fight.when("switch_weapon", "b", weapon="knife").then("b", wielding="knife", disarmed=False).passes("a")
    fight.when("recover_weapon", "b").then("b", wielding="saber", dropped=())


def test_the_weapon_dropped_last_is_recovered_first():
    fight = b_disarmed().when("switch_weapon", "b", weapon="knife").attacks("a", "b", 5, "disarm")
    fight.when("recover_weapon", "b").then("b", wielding="knife", dropped=("saber",))


def test_a_second_disarm_finds_an_empty_hand():
    fight = duel("abc").attacks("a", "c", 5, "disarm").attacks("b", "c", 5, "disarm").passes("c")
    assert "C has no weapon in hand" in fight.then("c", dropped=("saber",)).told()


def test_there_must_be_something_to_recover_or_switch_to():
    duel().refuses("no_effect", "recover_weapon", "a")
    duel().refuses("no_effect", "switch_weapon", "a", weapon="saber")
    assert "did you mean 'saber'" in duel().refuses("unknown_weapon", "switch_weapon", "a", weapon="sabre")
