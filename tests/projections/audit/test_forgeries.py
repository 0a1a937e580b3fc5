"""Forgeries whose hashes are all good, which the dice or the rules must catch."""

import random

import pytest

from rules.dice.committed import commitment
from tests.projections.audit.books import PLAYER, Book, checked, failures, rehashed, renumbered
from tests.rules.random_play import LooseDice

START = {"a.initiative": 20, "b.initiative": 1}


class Loaded:
    """Every die shows the face after the one that it should."""

    def __init__(self, book, source="server"):
        self._honest, self.source = iter(book.strike().records.pop()["rolls"]), source

    def throw(self, formula):
        return tuple(face % len(die) + 1 for face, die in zip(next(self._honest)["faces"], formula.dice, strict=True))


def loaded(book, source="server"):
    """Record 3 is a strike whose outcome follows faithfully from a roll that the secret did not give."""
    return book.strike(dice=Loaded(book, source)).act("close").records


def blow():
    """Record 3 is a strike of 15, and record 4 takes its 7 damage."""
    book = Book("mixed").act("start", rolls=START)
    return book.strike(weapon="sword", rolls={"strike": 15, "damage": [3, 4]}).answer()


def test_server_rolls_are_proven_only_once_their_secret_is_revealed():
    book = Book().act("start")
    opening = len(book.records[1]["rolls"])
    sealed, midway = checked(book.records).dice, checked(book.reveal().strike().records).dice
    closed = checked(book.act("close").records).dice
    assert (sealed.status, sealed.proven, sealed.sealed) == ("unproven", 0, opening)
    assert (midway.status, midway.proven, midway.sealed) == ("unproven", opening, 1)
    assert (closed.status, closed.proven, closed.sealed) == ("passed", opening + 1, 0)


def test_a_forks_shared_rolls_need_the_parents_secret():
    book = Book().act("start")
    parents = book.secret
    records = book.fork().strike().act("close").records
    alone, mistyped = checked(records), checked(records, ["ab" * 32])
    assert (alone.dice.status, alone.dice.proven, mistyped.dice) == ("unproven", 1, alone.dice)
    assert any("--secret" in remark for remark in alone.remarks)
    assert any("matches no commitment" in remark for remark in mistyped.remarks)
    assert checked(records, [parents]).dice.status == "passed"


def test_a_loaded_roll_is_caught_though_the_outcome_follows_from_it():
    assert failures(checked(loaded(Book().act("start")))) == {"dice": 3}


def test_changed_entropy_is_caught():
    book = Book(combatants=[{"name": "Rat", "hp": 1, "count": 12}])
    records = book.act("start", entropy="owl").act("close").records
    assert checked(records).dice.status == "passed"
    records[1]["action"]["entropy"] = "cat"
    assert failures(checked(rehashed(records))) == {"dice": 2}


def test_a_secret_must_be_the_one_committed_to():
    records = loaded(Book().act("start"))
    records[-1]["secret"] = "ab" * 32
    assert failures(checked(rehashed(records))) == {"dice": 4}


def test_a_revealed_secret_cannot_be_committed_to_again():
    records = Book().reveal().records
    records[1]["commitment"] = commitment(records[1]["secret"])
    assert failures(checked(rehashed(records))) == {"dice": 2}


@pytest.mark.parametrize(
    ("dice", "source", "caught_by"),
    [
        ("server", "table", {"dice", "rules"}),
        ("server", "foundry", {"dice", "rules"}),
        ("mixed", "table", {"rules"}),
        ("server", "simulated", {"dice"}),
    ],
)
def test_a_loaded_roll_cannot_hide_under_another_source(dice, source, caught_by):
    assert failures(checked(loaded(Book(dice).act("start"), source))) == dict.fromkeys(caught_by, 3)


def test_given_rolls_have_no_place_under_the_servers_dice():
    records = blow().records
    records[0]["action"]["dice"] = records[0]["events"][0]["dice"] = "server"
    assert failures(checked(rehashed(records))) == {"dice": 2, "rules": 2}


def test_the_server_rolls_nothing_under_table_dice():
    assert failures(checked(Book("table").act("start", dice=LooseDice(random.Random(1))).records)) == {"dice": 2}


def test_a_simulated_run_in_a_fork_is_unproven():
    report = checked(loaded(Book().act("start").reveal().fork(), "simulated"))
    assert (report.ok, report.dice.status, report.dice.simulated) == (True, "unproven", 1)


@pytest.mark.parametrize("roll", [{"faces": [21], "total": 21}, {"faces": [], "total": 5}, {"total": 99}])
def test_an_impossible_roll_is_caught_while_the_secret_is_sealed(roll):
    records = Book().act("start").strike().records
    records[2]["rolls"][0] |= roll
    assert failures(checked(rehashed(records))) == {"dice": 3, "rules": 3}


def test_a_forged_outcome_is_named_to_the_field():
    records = blow().records
    (position,) = [at for at, event in enumerate(records[3]["events"]) if "sdc_lost" in event]
    records[3]["events"][position]["sdc_lost"] = 1
    report = checked(rehashed(records))
    assert failures(report) == {"rules": 4}
    assert report.rules.detail == f"`events.{position}.sdc_lost` is 1, and the rules give 7."


FORGERIES = {
    "an event is dropped": (4, lambda record: record["events"].pop()),
    "an event is added": (4, lambda record: record["events"].append({"type": "ruled"})),
    "an event is unknown": (4, lambda record: record["events"].append({"type": "wish"})),
    "a roll is dropped": (3, lambda record: record["rolls"].pop()),
    "a roll is added": (3, lambda record: record["rolls"].append(record["rolls"][0])),
    "the given roll is another": (3, lambda record: record["action"]["rolls"].update(strike=2)),
    "the action is out of turn": (3, lambda record: record["action"].update(actor="b", target="a")),
    "the action has an unknown field": (3, lambda record: record["action"].update(luck=3)),
    "the action expected another head": (3, lambda record: record["action"].update(expected_seq=1)),
    "it answers another prompt": (4, lambda record: record.update(answers="2-1")),
    "an answer passes for an action": (4, lambda record: record.pop("answers")),
    "an action passes for an answer": (3, lambda record: record.update(answers="2-1")),
    "a sheet is not the one declared": (1, lambda record: record["events"][1]["sheet"].update(hp=99)),
    "the options are not those declared": (1, lambda record: record["events"][0]["options"].update(ar_tie="armor")),
    "the system is unknown": (1, lambda record: record["events"][0].update(system="chess")),
    "undo goes too far": (5, lambda record: record["events"][0].update(to=1)),
    "redo goes elsewhere": (6, lambda record: record["events"][0].update(to=3)),
    "there was nothing to redo": (5, lambda record: record["action"].update(type="redo")),
    "a rewind goes elsewhere": (7, lambda record: record["events"][0].update(to=4)),
    "a rewind passes for a ruling": (7, lambda record: record.update(action={"type": "ruling", "note": "Fine."})),
    "a fork names another parent": (8, lambda record: record["events"][0]["parent"].update(hash="a" * 64)),
    "a fork names another record": (8, lambda record: record["action"].update(at=2)),
    "a player starts": (2, lambda record: record.update(by=PLAYER)),
    "a player undoes": (5, lambda record: record.update(by=PLAYER)),
    "a player creates": (1, lambda record: record.update(by=PLAYER)),
    "an auditor strikes": (3, lambda record: record.update(by=PLAYER | {"role": "auditor"})),
    "the rules are of a version to come": (4, lambda record: record.update(rules=record["rules"] + 1)),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_the_rules_catch(forgery):
    seq, forge = FORGERIES[forgery]
    records = blow().undo().redo().rewind(3).fork().records[:seq]
    assert checked(records).rules.status == "passed"
    forge(records[-1])
    assert failures(checked(rehashed(records))) == {"rules": seq}


def test_a_player_has_no_modifier_under_the_servers_dice():
    assert checked(Book().act("start").strike(by=PLAYER).records).ok
    assert failures(checked(Book().act("start").strike(by=PLAYER, modifier=5).records)) == {"rules": 3}


def test_cutting_out_an_undone_roll_shifts_the_dice_of_all_that_follow():
    book = Book(combatants=[{"name": "Rat", "hp": 1, "count": 12}]).act("start").undo().act("start").act("close")
    create, _, _, *rest = book.records
    assert failures(checked(renumbered([create, *rest]))) == {"dice": 2}
