"""What holds of any correction, over random fights of every system, in every dice mode."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from unittest.mock import patch

import pytest

from events.formula import parse
from events.record import given_within, made_rolls
from events.secrecy import GM as NOBODY
from projections.audit.redecide import RecordedDice
from projections.views.comparison import differences
from rules.common.given import dice_for
from rules.dice.source import TableDice
from rules.refusals import Refusal
from services.encounters import new_record
from tests.projections.audit.books import _play, checked, failures
from tests.rules.amending.books import Corrigible
from tests.rules.casts import CASTS, EXTRA_CASTS
from tests.rules.random_play import LooseDice, interference, random_sheet

SEEDS = [pytest.param(range(6), id="a few"), pytest.param(range(6, 18), id="more", marks=pytest.mark.slow)]
SAME = {"state": {}, "combatants": {}}


class RandomFight(Corrigible):
    def __init__(self, system, seed):
        self.rng, self.mode = random.Random(seed), ("mixed", "table", "server")[seed % 3]
        self.cast = (CASTS, EXTRA_CASTS)[seed % 2][system]
        sheets = [random_sheet(self.cast, self.rng, number) for number in range(self.rng.randint(2, 4))]
        with patch.object(new_record, "_new_secret", lambda: self.rng.randbytes(32).hex()):
            super().__init__(self.mode, system, sheets, options=self.cast.options(self.rng))
        self.play(40)

    def play(self, records):
        last = len(self.records) + records
        while len(self.records) < last:
            self.undo() if self.moment.undo_to and self.rng.random() < 0.03 else _play(self, self.rng, self.cast)

    def act(self, type, **fields):
        """People give some of their dice early, needed or not."""
        system, actor = self.moment.engine.system, fields.get("actor")
        if actor and self.mode != "server" and "rolls" not in fields:
            action = self.moment.engine.read_action({"type": type, **fields})
            dice = {p: dice_for(system, self.state, action, action.roller, p) for p in system.purposes}
            fields["rolls"] = {p: self.faces(f) for p, f in dice.items() if f and f.dice and self.rng.random() < 0.5}
        return super().act(type, **fields)

    def faces(self, formula):
        return list(LooseDice(self.rng).throw(formula))

    def any_correction(self):
        rng, record = self.rng, self.rng.choice(self.line)
        then = self.moments[record["seq"] - 1]
        others = [[choice.declared()] for choice in then.engine.choices(then.state)]
        meddling = [interference(self.cast, rng, list(then.state.combatants))]
        asks = [{"before": meddling}, {"actions": []}, {"actions": rng.choice(others or [meddling])}]
        if record["rolls"] and self.mode != "server":
            roll = rng.choice(record["rolls"])
            asks += [{"rolls": {key_of(roll): self.faces(parse(roll["formula"]))}}] * 3
        return self.amend(record["seq"], **rng.choice(asks))

    def played_from_the_start(self):
        """The actions on the line, decided by the engine alone, with their dice in the order that they fell."""
        engine, state = self.moment.engine, self.moments[1].state
        for record in self.line:
            dice = RecordedDice(made_rolls(record))
            action = engine.read_action(record["action"])
            state = engine.decide(state, action, TableDice(dice) if self.mode == "table" else dice, record["seq"]).state
        return state


def key_of(roll):
    return roll["purpose"] if roll["combatant"] == NOBODY else f"{roll['combatant']}.{roll['purpose']}"


def by_kind(rolls):
    found = defaultdict(list)
    for roll in rolls:
        found[roll["combatant"], roll["purpose"], roll["formula"]].append(roll["faces"])
    return found


def check_kept_its_dice(book, record, corrected):
    old = book.records[record["amendment"]["carried_from"] - 1]
    words = [{k: v for k, v in each["action"].items() if k not in ("rolls", "prompt")} for each in (old, record)]
    assert (words[0], old["by"]) == (words[1], record["by"])
    had = by_kind(made_rolls(old))
    for kind, faces in by_kind(made_rolls(record)).items():
        assert corrected or all(new == was for new, was in zip(faces, had[kind], strict=False))
    assert corrected or all(old["action"]["rolls"][key] == v for key, v in record["action"].get("rolls", {}).items())


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("system", CASTS)
def test_amending_nothing_changes_nothing(system, seeds):
    for seed in seeds:
        book = RandomFight(system, seed)
        was, length = book.moment, len(book.line)
        for _ in range(3):
            record = book.rng.choice(book.line)
            if book.mode != "server" and (given := [r for r in given_within(record) if r["purpose"] != "initiative"]):
                book.amend(record["seq"], rolls={key_of(given[0]): given[0]["faces"]})
            else:
                book.amend(record["seq"], actions=[{k: v for k, v in record["action"].items() if k != "rolls"}])
            assert (book.dropped, book.stopped, len(book.line)) == ([], None, length), seed
            assert (differences(book.state, was.state), book.moment.stats) == (SAME, was.stats), seed
        report = checked(book.act("close").records)
        assert not failures(report) and not report.remarks, (seed, report)


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("system", CASTS)
def test_an_amended_fight_is_the_one_that_was_played_that_way_from_the_start(system, seeds):
    seen = Counter()
    for seed in seeds:
        book = RandomFight(system, seed)
        for _ in range(6):
            was, left = book.state, book.moment.to_carry
            with suppress(Refusal):
                book.carry(book.rng.choice(left[:3])) if left and book.rng.random() < 0.7 else book.any_correction()
                marker = book.records[-1 - len(book.played)]
                for record in book.played:
                    if "carried_from" in record["amendment"]:
                        check_kept_its_dice(book, record, "rolls" in marker["action"])
                assert book.played_from_the_start() == book.state, seed
                now, left = book.state, book.moment.to_carry
                assert book.undo().state == was
                assert (book.redo().state, book.moment.to_carry) == (now, left)
                seen.update(dropped=len(book.dropped), stopped=bool(book.stopped), carried=len(book.outcome.carried))
                seen[marker["action"]["type"]] += 1
            book.play(book.rng.randint(0, 2))
        report = checked(book.act("close").records)
        assert not failures(report) and report.rules.status == "passed" and not report.dice.sealed, (seed, report)
    assert all(seen[each] for each in ("amend", "carry", "carried", "dropped", "stopped")), seen
