"""Forgeries of corrections. Every hash is good, and every outcome follows from the dice that its record shows."""

import random
from unittest.mock import patch

import pytest

from events.amendments import Amend
from events.timeline import Fork
from projections.review.fairness import DiceCounter
from rules.amending.plan import amending
from services.encounters import new_record
from tests.projections.audit.books import GM, PLAYER, checked, failures, rehashed
from tests.rules.amending.books import melee

HEAL = {"type": "adjust", "actor": "b", "add": {"sdc": 5}}


@pytest.fixture
def book():
    """Records 3 and 4 are strikes on the server's dice that cannot hit, and whose d20s differ."""
    with patch.object(new_record, "_new_secret", lambda: random.Random(1).randbytes(32).hex()):
        book = melee("server", bonuses={"strike": -30})
    for _ in range(2):
        book.act("strike", actor=book.state.turn, target=next(id for id in "abc" if id != book.state.turn))
    assert not book.asked and book.records[2]["rolls"][0]["faces"] != book.records[3]["rolls"][0]["faces"]
    return book


def forged(book, forge, **asked):
    """Record 5 corrects, 6 heals b, and 7 and 8 carry 3 and 4: but by a plan that was tampered with."""
    declared = {"record": 3, **(asked or {"before": [HEAL]})}
    plan = forge(amending(declared, book.pasts([3, 4]), []))
    return checked(book.write(declared, Amend.model_validate(declared), plan).act("close").records)


def with_first(change):
    return lambda plan: plan._replace(later=[change(*plan.later), plan.later[1]])


def test_a_carried_roll_is_proven_and_counted_once(book):
    rolled, counter = sum(len(record["rolls"]) for record in book.records), DiceCounter()
    report = checked(book.amend(3, before=[HEAL]).amend(7, before=[HEAL]).act("close").records)
    assert [check.status for _, check in report.checks()] == ["passed"] * 3
    assert (report.dice.proven, report.dice.carried, report.remarks) == (rolled, 4, [])
    assert book.records[-2]["origins"] == {"made": [{"seq": 4, "index": 0}]}
    for record in book.records:
        counter.add(record)
    assert [row.rolls for row in counter.report().dice] == [rolled]


def test_a_corrected_die_counts_for_the_gm_and_a_carried_one_stays_its_players():
    book, counter = melee(), DiceCounter()
    book.act("strike", PLAYER, actor="a", target="b", weapon="sword", rolls={"strike": 12, "damage": [3, 4]})
    for record in book.answer().amend(3, rolls={"damage": [6, 6]}).amend(6, before=[HEAL]).records[2:]:
        counter.add(record)
    rows = [(row.by["role"], row.die, row.rolls, row.average) for row in counter.report().dice]
    assert rows == [("gm", "d6", 2, 6), ("player", "d6", 2, 3.5), ("player", "d20", 1, 12)]


def test_a_changed_roll_fails(book):
    def change(first, _):
        (made,) = first.made
        face = made.roll.total % 18 + 2
        return first._replace(made=[made._replace(roll=made.roll.but(faces=(face,), total=face))])

    report = forged(book, with_first(change))
    assert failures(report) == {"dice": 7, "rules": 7} and "not the roll that record 3 made" in report.dice.detail


def test_a_roll_from_another_action_fails(book):
    def change(first, second):
        return first._replace(made=[second.made[0]._replace(roll=second.made[0].roll.but(combatant=whose))])

    whose = book.records[2]["action"]["actor"]
    report = forged(book, with_first(change))
    assert failures(report) == {"dice": 7, "rules": 7} and "its own action never had it" in report.dice.detail


def test_a_roll_from_a_line_that_was_undone_fails(book):
    action = book.records[2]["action"]
    book.rewind(2).act(**action)
    declared = {"record": 6, "before": [HEAL]}
    undone, kept = book.pasts([3, 6])
    book.write(declared, Amend.model_validate(declared), amending(declared, [kept._replace(made=undone.made)], []))
    assert failures(checked(book.records)) == {"dice": 9, "rules": 9}


def test_a_roll_that_is_used_twice_on_a_line_fails(book):
    book.act("pass", actor=book.state.turn)
    declared = {"record": 3, "before": [HEAL]}
    plan = amending(declared, book.pasts([3, 4, 5, 3]), [])
    report = checked(book.write(declared, Amend.model_validate(declared), plan).records)
    assert failures(report) == {"dice": 11, "rules": 11}
    assert "used twice: record 8" in report.dice.detail


def test_rolling_again_where_the_old_roll_fitted_fails(book):
    report = forged(book, with_first(lambda first, _: first._replace(made=[])))
    assert failures(report) == {"rules": 7}


@pytest.mark.parametrize("field", [{"modifier": 9}, {"entropy": "lucky"}, {"weapon": "axe"}, {"note": "I yield"}])
def test_a_change_that_the_amendment_does_not_state_fails(book, field):
    report = forged(book, with_first(lambda first, _: first._replace(action=first.action | field)))
    assert failures(report) == {"rules": 7}


def test_a_die_that_the_amendment_does_not_state_fails():
    book = melee().hit("a", "b", strike=2).hit("b", "a", strike=2)
    report = forged(
        book, lambda plan: plan._replace(corrected={**plan.corrected, 4: {"strike": 3}}), rolls={"strike": 4}
    )
    assert failures(report) == {"rules": 7}


def test_another_author_fails(book):
    assert failures(forged(book, with_first(lambda first, _: first._replace(by=PLAYER)))) == {"rules": 7}


def test_leaving_out_an_action_that_could_be_carried_fails(book):
    report = forged(book, lambda plan: plan._replace(later=plan.later[:1]))
    assert failures(report) == {"rules": 5} and "what became of record 4" in report.rules.detail


def test_claiming_that_it_was_dropped_fails_too(book):
    report = forged(book, lambda plan: plan._replace(later=plan.later[:1], skipped=[4]))
    assert failures(report) == {"rules": 7} and "would have gone on" in report.rules.detail


def test_an_honest_new_roll_in_place_of_an_old_one_is_pointed_out(book):
    action = book.records[3]["action"]
    report = checked(book.amend(4, actions=[]).act(**action).amend(6, before=[HEAL]).records)
    assert report.ok and "The correction of record 5 discards 1 server roll, and makes 0." in report.remarks


def test_a_correction_is_whole_unless_a_fork_leaves_it(book):
    records = book.amend(3, before=[HEAL]).records
    assert failures(checked(records[:7])) == {"chain": 8}
    fork = new_record.fork("fork", book.latest, book.moments[7], GM, {}, Fork()).folded
    assert checked([*records[:7], fork.record]).ok and not fork.after.halfway
    del records[7]["amendment"]
    assert failures(checked(rehashed(records))) == {"chain": 8}


def test_a_given_roll_cannot_come_from_a_later_record():
    records = melee().hit("a", "b", strike=2).amend(3, before=[HEAL]).records
    records[5]["origins"]["given"]["strike"] = 99
    assert failures(checked(rehashed(records))) == {"chain": 6}


def test_an_ordinary_record_cannot_claim_a_carried_roll(book):
    book.records[3]["origins"] = {"made": [{"seq": 3, "index": 0}]}
    assert failures(checked(rehashed(book.records))) == {"chain": 4}
