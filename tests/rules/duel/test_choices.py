from tests.rules.duel.fights import GUNNER, SABER, a_and_b_locked, duel


def offered(fight, type):
    return [choice.get("target") or choice.get("targets") for choice in fight.choices if choice["type"] == type]


def test_foes_come_before_friends_and_a_sweep_spares_friends():
    fight = duel("abcd", a={**SABER, "side": "x"}, b={"side": "x"})
    assert offered(fight, "attack") == ["c", "d", "b", ["c", "d"]]


def test_the_weakest_attack_is_the_best_to_counter():
    assert offered(duel("abc").attacks("a", "c", 9).attacks("b", "c", 4), "counter") == ["b", "a"]


def test_a_gunner_may_shoot_or_punch():
    assert [choice.get("unarmed") for choice in duel(a=GUNNER).choices if choice["type"] == "attack"] == [None, True]


def test_a_lock_offers_only_its_two_rolls():
    choices = a_and_b_locked().choices
    assert [(choice["type"], choice["actor"]) for choice in choices] == [("roll_lock", "a"), ("roll_lock", "b")]
