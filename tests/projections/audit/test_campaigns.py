"""A sequel verifies alone, and with the fight before it as one chain. A forger makes every hash good."""

import io

import pytest

from projections.audit.chain import Anchors
from projections.audit.series import verify_campaign
from tests.projections.audit.books import Book, checked, exported, failures, random_book, rehashed
from tests.rules.casts import CASTS


def together(*logs, **anchors):
    return verify_campaign([io.BytesIO(exported(records)) for records in logs], Anchors(**anchors))


def statuses(report):
    assert report.ok == (all(fight.ok for fight in report.fights) and not any(link.failed for link in report.links))
    return [link.status for link in report.links]


@pytest.fixture
def first():
    return Book().act("start").act("adjust", actor="a", set={"hp": 6, "sdc": 0})


@pytest.mark.parametrize("system", CASTS)
@pytest.mark.parametrize("rest", [False, True])
def test_a_sequel_to_any_play_verifies_alone_and_in_its_chain(system, rest):
    earlier = random_book(system, seed=3 + rest, length=40)
    sequel = earlier.sequel(keep=list(earlier.state.combatants), rest=rest)
    assert checked(sequel.records).rules.status == "passed"
    assert statuses(together(earlier.records, sequel.records)) == ["passed", "passed"]


def test_the_files_may_come_in_any_order_and_the_last_head_vouches_for_all(first):
    second = first.sequel(keep=["a"], combatants=[{"name": "Troll", "hp": "4D6"}], expected_seq=3).act("close")
    third = second.sequel(keep=["a", "troll"])
    report = together(second.records, first.records, third.records, head=third.moment.hash)
    assert report.ok and statuses(report) == ["passed"] * 3
    assert statuses(together(second.records, third.records)) == ["unproven", "passed"]
    assert statuses(together(first.records, third.records)) == ["passed", "failed"]
    assert "not one campaign" in together(first.records, Book().records).links[1].detail


def entered(**fields):
    return lambda record: record["events"][1]["entered"].update(fields)


FOUND_WITH_BOTH = {
    "`hp` 20, and the earlier fight gives 6": entered(hp=20),
    "`sheet.ps` 30": lambda record: record["events"][1]["sheet"].update(ps=30),
    "`dice` is not": lambda record: record["events"][0].update(dice="table"),
    "names record 2": lambda record: record["events"][0]["previous"].update(seq=2),
    "no record with its hash": lambda record: record["events"][0]["previous"].update(hash="0" * 64),
}


@pytest.mark.parametrize("why", FOUND_WITH_BOTH)
def test_a_forged_entrance_passes_alone_and_fails_beside_the_earlier_fight(first, why):
    records = first.sequel(keep=["a"]).records
    FOUND_WITH_BOTH[why](records[0])
    assert failures(checked(rehashed(records))) == {}
    report = together(first.records, records)
    assert statuses(report) == ["passed", "failed"] and why in report.links[1].detail


FOUND_ALONE = {
    "extra attacks": entered(attacks_left=9),
    "a rest that healed nobody": lambda record: record["action"].update(rest=True),
    "a stowaway": lambda record: record["action"].update(keep=[]),
    "no earlier fight": lambda record: record["events"][0].pop("previous"),
    "a creation with a past": lambda record: record.update(action={"type": "create", "system": "palladium"}),
    "a player's": lambda record: record["by"].update(role="player"),
    "a stale request": lambda record: record["action"].update(expected_seq=1),
}


@pytest.mark.parametrize("forgery", FOUND_ALONE)
def test_an_entrance_that_no_fight_could_lead_to_fails_alone(first, forgery):
    records = first.sequel(keep=["a"]).records
    FOUND_ALONE[forgery](records[0])
    assert failures(checked(rehashed(records))) == {"rules": 1}


def test_someone_who_was_not_in_the_earlier_fight_is_found(first):
    records = first.sequel(keep=["a"]).records
    records[0]["action"]["keep"] = ["c"]
    records[0]["events"][1]["combatant"] = records[0]["events"][1]["sheet"]["id"] = "c"
    assert "`c` goes on, and was not in" in together(first.records, rehashed(records)).links[1].detail


def test_an_earlier_fight_that_was_rewritten_fails_and_one_that_was_corrected_is_remarked_on(first):
    sequel = first.sequel(keep=["a"])
    report = together(first.undo().records, sequel.records)
    assert report.ok and "today leaves a otherwise" in report.fights[1].remarks[-1]
    first.records[1]["action"]["note"] = "Added afterwards."
    assert statuses(together(rehashed(first.records), sequel.records)) == ["passed", "failed"]
