"""Checks, effects, conditions and moves in the log: they verify, and undo follows them."""

import pytest

from rules.registry import ENGINES
from tests.projections.audit.books import PLAYER, Book, backwards, checked, failures, random_book
from tests.rules.casts import EXTRA_CASTS


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ENGINES)
def test_random_play_with_them_verifies_in_each_dice_mode(system, seed):
    records = random_book(system, seed, 90, EXTRA_CASTS).records
    report = checked(backwards(records))
    assert (report.ok, report.rules.status, report.rules.proven) == (True, "passed", len(records)), report


@pytest.mark.parametrize("fields", [{"secret": True}, {"formula": "1D20+9"}])
def test_a_players_check_with_what_only_a_gm_may_give_fails(fields):
    book = Book().act("start").act("check", by=PLAYER, actor="a", name="luck", **fields).act("close")
    assert failures(checked(book.records)) == {"rules": 3}


@pytest.mark.parametrize("rolls", [{"check": 5}, None])
def test_a_check_during_a_prompt_is_undone_with_the_action_that_opened_it(rolls):
    book = Book("table").act("start", order=["a", "b"]).strike(rolls={"strike": 15})
    book.act("check", actor="b", name="horror", rolls=rolls)
    assert book.moment.undo_to == 2
    assert book.undo().act("check", actor="b", name="horror", rolls=rolls).moment.undo_to == 5


def test_a_rewind_brings_a_condition_back_with_the_count_that_it_had():
    book = Book().act("start", order=["a", "b"])
    book.act("effect", name="x", targets=["b"], condition={"name": "slow", "turns": 2})
    for actor in "abab":
        book.act("pass", actor=actor)
    assert not book.state["b"].conditions and book.undo().state["b"].conditions[0].turns_left == 1
    assert book.rewind(4).fork().act("pass", actor="b").state["b"].conditions[0].turns_left == 1
