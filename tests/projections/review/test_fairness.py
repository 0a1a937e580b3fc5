import random
from collections import Counter
from itertools import product

import pytest

from projections.review import chance
from projections.review.fairness import DiceCounter
from tests.projections.audit.books import GM, PLAYER, Book

START = {"a.initiative": 20, "b.initiative": 1}


def tallied(records):
    tally = DiceCounter()
    for record in records:
        tally.add(record)
    return tally.report()


def faces(report):
    return {
        (row.by["seat"], row.source, row.die): [each.face for each in row.faces for _ in range(each.count)]
        for row in report.dice
    }


def rolled(shown, seat="s1", formula="1D20"):
    """Just what the tally reads of a record."""
    roll = {"combatant": "a", "purpose": "strike", "formula": formula, "source": "server"}
    rolls = [roll | {"faces": [face], "total": face} for face in shown]
    return {"seq": 1, "by": PLAYER | {"seat": seat}, "action": {}, "rolls": rolls, "events": []}


def test_damage_counts_once_for_whoever_gave_it_however_often_it_is_used():
    book = Book("mixed").act("start", rolls=START)
    book.strike(by=PLAYER, weapon="sword", rolls={"strike": 15, "damage": [3, 4]}).answer().rewind(3).answer()
    assert faces(tallied(book.records)) == {
        ("admin", "given", "d20"): [1, 20],
        ("s1", "given", "d20"): [15],
        ("s1", "given", "d6"): [3, 4],
    }


def test_a_roll_that_an_action_waited_for_counts_for_the_seat_that_gave_it():
    book = Book("table").act("start")
    for by, face in ((PLAYER, 7), (GM, 7), (PLAYER, 2), (GM, 9)):  # A tie, and its second rolls.
        book.answer("roll", by=by, rolls={"initiative": face})
    assert faces(tallied(book.records)) == {("admin", "given", "d20"): [7, 9], ("s1", "given", "d20"): [2, 7]}


def test_undone_rolls_count_and_the_servers_are_kept_apart():
    book = Book("mixed").act("start", rolls=START).strike().undo()
    assert faces(tallied(book.records))["admin", "server", "d20"] == book.records[2]["rolls"][0]["faces"]


def test_a_total_has_no_faces_to_count():
    book = Book("mixed").act("start", rolls=START).strike(weapon="sword", rolls={"strike": 9, "damage": {"total": 7}})
    report = tallied(book.records)
    assert (report.without_faces, [row.die for row in report.dice]) == (1, ["d20"])


@pytest.mark.parametrize(
    ("shown", "verdict", "says"),
    [
        ([20], "too_few", "it takes 100 rolls"),
        ([20] * 4, "unusual", "That is high: a fair die strays so far about once in 80,000 tries."),
        ([1, 2, 3] * 10, "unusual", "That is low"),
        ([1, 20] * 50, "unusual", "The faces are uneven: a fair die does this less than once in a million tries."),
        ([*range(1, 21)] * 5, "ordinary", "100 rolls, averaging 10.5 where a fair die averages 10.5."),
    ],
)
def test_each_verdict_is_explained(shown, verdict, says):
    (row,) = tallied([rolled(shown)]).dice
    assert row.verdict == verdict
    assert says in row.text


def test_what_is_unusual_alone_is_not_among_many():
    others = [rolled([10], f"other-{number}") for number in range(9)]
    assert tallied([rolled([20, 20])]).dice[0].verdict == "unusual"
    assert {row.verdict for row in tallied([rolled([20, 20]), *others]).dice} == {"too_few"}


def test_fair_dice_raise_about_one_alarm_in_a_hundred_fights():
    rng, alarms = random.Random(1), 0
    for _ in range(600):
        report = tallied(rolled(rng.choices(range(1, 7), k=rng.randint(1, 45)), seat, "1D6") for seat in "xyz")
        alarms += any(row.verdict == "unusual" for row in report.dice)
    assert 1 <= alarms <= 12


@pytest.mark.parametrize(("sides", "rolls"), [(6, 4), (3, 7), (20, 2), (2, 9)])
def test_the_chance_of_an_average_is_exact(sides, rolls):
    throws = list(product(range(sides), repeat=rolls))
    strays = Counter(abs(2 * sum(throw) - rolls * (sides - 1)) for throw in throws)
    for throw in throws[::7]:
        stray = abs(2 * sum(throw) - rolls * (sides - 1))
        as_far = sum(count for distance, count in strays.items() if distance >= stray)
        assert chance.of_average([throw.count(face) for face in range(sides)]) == pytest.approx(as_far / len(throws))


def test_the_approximation_takes_over_smoothly(monkeypatch):
    counts = [10, 14, 16, 18, 20, 23]
    approximate = chance.of_average(counts)
    monkeypatch.setattr(chance, "EXACT_UP_TO", 200)
    assert approximate == pytest.approx(chance.of_average(counts), rel=0.03)


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (43.820, 19, 0.001), (124.342, 100, 0.05), (0, 5, 1)],
)
def test_chi_squared_agrees_with_the_printed_tables(statistic, freedom, tail):
    assert chance.chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=0.001)
