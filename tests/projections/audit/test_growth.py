"""The format and the rules may grow: old records stay proven, and a forger gains nothing by passing for one."""

import json
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

from projections.fold.moment import fold
from rules.palladium import strike
from rules.registry import ENGINES
from tests.projections.audit.books import Book, checked, failures, rehashed

FORMAT_1 = Path(__file__).parents[2] / "fixtures/format-1/palladium.jsonl"
HOUNDS = {"name": "Hound", "count": 2, "hp": "3D6", "sdc": "1D4x10"}


def old_records():
    return [json.loads(line) for line in FORMAT_1.read_bytes().splitlines()]


def joined(records, seq=1):
    return next(event for event in records[seq - 1]["events"] if event["type"] == "joined")


def test_a_field_that_says_nothing_is_not_stored():
    plain, rich = (Book(combatants=[{"name": "A", "hp": 9, **more}]).records for more in ({}, {"totals": True}))
    assert joined(plain)["sheet"].keys() == joined(old_records())["sheet"].keys()
    assert joined(rich)["sheet"].keys() - joined(plain)["sheet"].keys() == {"totals"}
    assert plain[0]["events"][0]["options"] == old_records()[0]["events"][0]["options"]


def test_a_change_in_how_combatants_enter_changes_no_old_fight(monkeypatch):
    engine, firsts = ENGINES["palladium"], [old_records()[0], Book().records[0]]
    before, enter = [fold(None, record).after.state for record in firsts], engine.system.enter
    corrected = replace(engine.system, version=2, enter=lambda sheet: enter(sheet).but(attacks_left=9))
    monkeypatch.setitem(ENGINES, "palladium", type(engine)(corrected))
    assert [fold(None, record).after.state for record in firsts] == before
    rules = checked(old_records()).rules
    assert (rules.status, rules.other_version, rules.proven) == ("unproven", 2, 50)  # Record 1, and one `join`.


def _two_strikes():
    """A 5 in record 3, and a 15 in record 5."""
    book = Book("mixed").act("start", rolls={"a.initiative": 20, "b.initiative": 1})
    return book.strike(rolls={"strike": 5}).answer("parry", rolls={"parry": 19}).strike(rolls={"strike": 15})


@pytest.fixture
def correct_a_rule(monkeypatch):
    def correct():
        engine = ENGINES["palladium"]
        monkeypatch.setattr(engine, "system", replace(engine.system, version=2))
        monkeypatch.setattr(strike, "MELEE_HITS_ON", 6)

    return correct


def test_a_corrected_rule_leaves_unproven_only_the_records_that_it_decides_otherwise(correct_a_rule):
    records = _two_strikes().undo().records
    correct_a_rule()
    rules = checked(records).rules
    assert (rules.status, rules.other_version, rules.proven) == ("unproven", 1, 5)
    assert "Record 3 is the first" in rules.detail
    records[-1]["events"][0]["to"] = 1
    assert failures(checked(rehashed(records))) == {"rules": 6}


def test_going_back_to_earlier_rules_excuses_nothing(correct_a_rule):
    correct_a_rule()
    book = Book("mixed").act("start")
    with patch.object(strike, "MELEE_HITS_ON", 5):
        records = book.strike(rolls={"strike": 5}).records
    records[2]["rules"] = 1
    assert failures(checked(rehashed(records))) == {"rules": 3}


FORGERIES = {
    "an added field is left out": lambda event: event["sheet"].pop("totals"),
    "a released field is left out": lambda event: event["sheet"].pop("pe"),
    "an added field is put in": lambda event: event["sheet"].update(auto_dodge=9),
    "an added field is stored at its default": lambda event: event["sheet"].update(mdc=None),
    "a combatant enters stronger": lambda event: event["entered"].update(attacks_left=9),
    "how a combatant enters is left out": lambda event: event.pop("entered"),
}


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_fails_whichever_format_it_claims(forgery, format):
    records = Book(combatants=[{"name": "A", "hp": 9, "totals": True, "pools": {"ppe": 3}}]).records
    records[0]["format"] = format
    FORGERIES[forgery](joined(records))
    assert failures(checked(rehashed(records))) == {"rules": 1}


def test_only_format_1_may_leave_out_how_a_combatant_enters():
    records = old_records()[:1]
    assert checked(records).rules.status == "passed"
    records[0]["format"] = 2
    assert failures(checked(rehashed(records))) == {"rules": 1}


def kennel(mode):
    return Book(mode, combatants=[HOUNDS]).act("join", combatant=HOUNDS, entropy="owl")


@pytest.mark.parametrize("mode", ["server", "mixed", "table"])
def test_tracks_as_dice_are_proven_in_every_mode_once_the_secret_is_revealed(mode):
    book = kennel(mode)
    sealed, revealed = checked(book.records), checked(book.act("close").records)
    assert (sealed.dice.status, sealed.dice.sealed, sealed.rules.status) == ("unproven", 8, "passed")
    assert sealed.remarks[0].startswith("Records 1 to 2 have 8 server rolls")
    assert (revealed.dice.status, revealed.dice.proven, revealed.rules.status) == ("passed", 8, "passed")


def _other_faces(event):
    roll = event["rolled"][0]
    roll["faces"] = [face % 6 + 1 for face in roll["faces"]]
    roll["total"] = event["sheet"]["hp"] = event["entered"]["hp"] = sum(roll["faces"])


TRACK_FORGERIES = {
    "other faces": (_other_faces, "dice"),
    "a roll passed off as given": (lambda event: event["rolled"][0].update(source="table"), "dice"),
    "a track that its faces do not give": (lambda event: event["entered"].update(hp=19), "rules"),
    "no faces": (lambda event: event.pop("rolled"), "rules"),
    "nonsense for faces": (lambda event: event.update(rolled=[7]), "chain"),
}


@pytest.mark.parametrize("seq", [1, 2])
@pytest.mark.parametrize("forgery", TRACK_FORGERIES)
def test_a_forged_track_is_caught(forgery, seq):
    (forge, check), records = TRACK_FORGERIES[forgery], kennel("table").act("close").records
    forge(joined(records, seq))
    assert failures(checked(rehashed(records)))[check] == seq
