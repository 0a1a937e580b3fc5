"""The fight as a seat knows it. `tests/services/twins` tests the promise itself, over HTTP."""

import random
import re

import pytest

from rules import knowledge
from rules.dice.seeded import SeededDice
from rules.dice.source import TableDice
from rules.engine import Engine
from rules.knowledge import UNSEEN, as_known
from rules.refusals import Refusal
from rules.registry import ENGINES
from rules.sight import MAX_MEMO, Sight
from tests.rules.casts import CASTS
from tests.rules.duel.fights import ENGINE, SABER, Duel, a_and_b_locked, a_holds_b, duel
from tests.rules.palladium.fights import given
from tests.rules.random_play import LooseDice, interference, random_sheet

HIDDEN, VEILED = SABER | {"visibility": "hidden"}, SABER | {"visibility": "veiled"}


def sight_of(table, *own):
    return Sight.for_player(own, table.state, table.state)


def known_to(table, *own):
    return as_known(table.engine.system, table.state, sight_of(table, *own))


def offered(table, own):
    return {choice.type for choice in knowledge.choices(table.engine, table.state, sight_of(table, own))}


def refused(table, type, own, **fields):
    action = table.engine.read_action({"type": type, "actor": own, **fields})
    with pytest.raises(Refusal) as refusal:
        knowledge.decide(table.engine, table.state, sight_of(table, own), action, TableDice(), 99)
    return refusal.value.code, refusal.value.detail


def test_someone_veiled_is_an_ordinary_fighter_with_what_shows_of_them():
    table = duel(a=SABER | {"side": "x"}, b=VEILED | {"side": "x", "hp": 7}).adjusts("b", prone=True)
    seen = known_to(table, "a")["b"]
    assert (seen.name, seen.prone, seen.hp) == ("B", True, 100)
    assert seen.side != "x"
    assert known_to(table, "b")["b"] == table.state["b"]


def test_a_gm_knows_the_state_itself():
    table = duel(b=HIDDEN)
    assert as_known(ENGINE.system, table.state, Sight()) is table.state
    assert knowledge.choices(ENGINE, table.state, Sight()) == ENGINE.choices(table.state)


def test_a_blow_from_someone_hidden_again_can_be_met_but_not_countered():
    table = duel("abc").attacks("a", "b", 9).adjusts("a", visibility="hidden")
    assert [attack.attacker for attack in known_to(table, "b")["b"].incoming] == [UNSEEN]
    assert known_to(table, "c")["b"].incoming == ()
    assert {"block", "counter"} & offered(table, "b") == {"block"}


def test_a_hold_by_someone_hidden_again_is_felt():
    table = a_holds_b().passes("a").adjusts("a", visibility="hidden")
    assert offered(table, "b") == {"escape", "use_force", "pass"}


def test_what_only_a_secret_prevents_is_refused_without_a_reason():
    table = a_holds_b("abc").adjusts("a", visibility="hidden")
    code, detail = refused(table, "restrain", "c", target="b")
    assert (code, detail.split(".")[0]) == ("against_the_rules", "Something unseen prevents that")


@pytest.mark.parametrize("fields", [{"rolls": {".attack": 1}}, {"target": "c"}, {"target": UNSEEN}])
def test_a_wrong_name_is_answered_with_the_names_in_sight(fields):
    code, detail = refused(duel("abc", c=HIDDEN), "attack", "a", **{"target": "b"} | fields)
    assert (code, detail.rpartition(": ")[2]) == ("unknown_combatant", "use one of a, b.")


def test_the_turn_and_the_prompt_of_someone_hidden_are_one_wait_for_the_gm():
    theirs, asked = given(a={"visibility": "hidden"}), given(b={"visibility": "hidden"}).strike(12)
    assert refused(theirs, "pass", "b") == refused(asked, "pass", "a") == ("out_of_turn", "Play is waiting on the GM.")


def test_a_wrong_roll_is_explained_and_nothing_is_offered_until_it_comes():
    table = given().strike(12).when("parry", "b")
    assert refused(table, "roll", "b", rolls={"parry": 21})[0] == "bad_roll"
    assert offered(table, "b") == set()


def test_the_roll_that_a_foe_has_called_in_a_lock_is_known():
    assert known_to(a_and_b_locked(a=VEILED).when("roll_lock", "a", rolls={"lock": 17}), "b").lock_rolls == {"a": 17}


def test_a_disarm_of_someone_veiled_and_empty_handed_is_made_and_lapses():
    table = duel(b={"visibility": "veiled"})
    assert "disarm" in offered(table, "a")
    assert "attack_lapsed" in table.attacks("a", "b", 9, "disarm").passes("b").happened
    duel(b=VEILED).adjusts("b", disarmed=True).refuses("bad_target", "disarm", "a", target="b")


def test_what_is_kept_on_a_combatant_is_bounded_and_is_no_part_of_them():
    table = duel()
    fresh = table.state["a"].but()
    for number in range(3 * MAX_MEMO):
        as_known(ENGINE.system, table.state, Sight(True, veiled=frozenset([str(number)])))
    assert 0 < len(table.state["a"].memo()) <= MAX_MEMO
    assert (table.state["a"], table.state["a"].but().memo()) == (fresh, {})


@pytest.mark.parametrize("crowd", [5, 40])
def test_listing_choices_lands_none_of_the_attacks_that_wait(crowd):
    table = Duel(ENGINE, {f"f{number}": SABER for number in range(crowd)}).when("start", dice=SeededDice(1, 1, 1))
    *attackers, target = table.state.order
    for id in attackers:
        table.attacks(id, target, 5)
    applied = []

    class Counting(Engine):
        def evolve(self, state, event):
            applied.append(event)
            return super().evolve(state, event)

    assert len(Counting(ENGINE.system).choices(table.state)) > 5 * len(attackers)
    assert [event.type for event in applied] == ["passed"]


@pytest.mark.parametrize("system", ENGINES)
def test_in_random_play_a_player_is_offered_what_is_allowed_and_knows_nobody_hidden(system):
    engine, cast = ENGINES[system], CASTS[system]
    for seed in range(6):
        rng = random.Random(seed)
        sheets = [engine.system.sheet.model_validate(random_sheet(cast, rng, n)) for n in range(4)]
        state = engine.open(engine.system.options.model_validate(cast.options(rng)), sheets, LooseDice(rng)).state
        for seq in range(2, 50):
            for id in state.awaited:
                check_seat(engine, state, id)
            choices = engine.choices(state)
            meddling = rng.random() < 0.15 or not choices
            declared = interference(cast, rng, list(state.combatants)) if meddling else rng.choice(choices).declared()
            try:
                state = engine.decide(state, engine.read_action(declared), LooseDice(rng), seq).state
            except Refusal:
                assert meddling


def check_seat(engine, state, id):
    sight = Sight.for_player([id], state, state)
    known, choices = as_known(engine.system, state, sight), knowledge.choices(engine, state, sight)
    assert not [hidden for hidden in sight.hidden if re.search(rf"{hidden}\b", repr(known))]
    assert choices, "a player who is awaited has something to do"
    for choice in choices:
        assert engine.allows(state, choice) or sight.hidden, choice
    if not sight.veiled and not sight.hidden:
        assert choices == [choice for choice in engine.choices(state) if choice.actor == id]
