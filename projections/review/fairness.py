"""For each seat and die: how its faces fell, and whether a fair die would do that."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from events.formula import FUDGE_FACES, parse
from events.model import Json
from events.record import Author
from events.rolls import Roll
from projections.audit.dice import possible
from projections.audit.report import counted
from projections.review import chance
from projections.review.rolls import first_given_in, given_with, newly_made

FALSE_ALARMS = 100
"""Of this many fights with fair dice, about one has a row that is called unusual."""

Origin = Literal["given", "server"]


@dataclass
class FaceCount:
    face: int
    count: int


@dataclass
class Spread:
    by: Author
    """The seat that gave the rolls, or whose action had the server make them."""
    source: Origin
    die: str
    rolls: int
    faces: list[FaceCount]
    average: float
    expected_average: float
    p_average: float
    """The chance that a fair die's average is this far from the middle, or further."""
    p_spread: float | None
    """The chance that a fair die's faces are this uneven, or more so. Null below five rolls a face."""
    verdict: Literal["ordinary", "too_few", "unusual"] = "too_few"
    text: str = ""


@dataclass
class Fairness:
    seq: int
    dice: list[Spread]
    tests: int
    """How many chances were worked out, over all the rows."""
    without_faces: int
    """Rolls that were given as a total, and are left out."""
    simulated: int
    """Rolls of a simulated run, which are left out."""
    text: str


class DiceCounter:
    """Counts every record that it is given, undone or not: a roll that was thrown away was still rolled.

    A carried roll counts where it was first rolled, and a corrected one for the GM who corrected it.
    """

    def __init__(self) -> None:
        self._faces: defaultdict[tuple[str, Origin, int, int], Counter[int]] = defaultdict(Counter)
        self._authors: dict[str, Author] = {}
        self._seq = self._without_faces = self._simulated = 0

    def add(self, record: Json) -> None:
        self._seq, by = record["seq"], record["by"]
        self._authors[by["seat"]] = by
        amendment = record.get("amendment", record)
        self._authors[amendment["by"]["seat"]] = amendment["by"]
        for given in given_with(record):
            if first_given_in(record, given) == amendment["seq"]:
                self._count(amendment["by"]["seat"], "given", given)
        for roll in newly_made(record):
            self._simulated += roll["source"] == "simulated"
            if roll["source"] == "server" and possible(roll):
                self._count(by["seat"], "server", Roll.model_validate(roll))

    def report(self) -> Fairness:
        rows = [
            _spread(self._authors[seat], source, range(lowest, lowest + sides), faces)
            for (seat, source, sides, lowest), faces in sorted(self._faces.items())
        ]
        tests = sum(1 + (row.p_spread is not None) for row in rows)
        for row in rows:
            _judge(row, tests)
        return Fairness(self._seq, rows, tests, self._without_faces, self._simulated, _summary(rows, tests))

    def _count(self, seat: str, source: Origin, roll: Roll) -> None:
        self._without_faces += not roll.faces
        for die, face in zip(parse(roll.formula).dice, roll.faces, strict=False):
            if len(die) > 1:
                self._faces[seat, source, len(die), die.start][face] += 1


def _spread(by: Author, source: Origin, die: range, faces: Counter[int]) -> Spread:
    counts = [faces[face] for face in die]
    return Spread(
        by=by,
        source=source,
        die="dF" if die == FUDGE_FACES else f"d{len(die)}",
        rolls=faces.total(),
        faces=[FaceCount(face, faces[face]) for face in die],
        average=round(sum(face * count for face, count in faces.items()) / faces.total(), 2),
        expected_average=(die[0] + die[-1]) / 2,
        p_average=chance.of_average(counts),
        p_spread=chance.of_spread(counts),
    )


def _judge(row: Spread, tests: int) -> None:
    """The more tests, the likelier that one looks odd by luck, so each must clear a higher bar (Bonferroni's)."""
    bar = 1 / FALSE_ALARMS / tests
    seen = (
        f"{counted(row.rolls, 'roll')}, averaging {row.average:g} where a fair die averages {row.expected_average:g}."
    )
    if row.p_average < bar:
        way = "high" if row.average > row.expected_average else "low"
        row.verdict, finding = "unusual", f"That is {way}: a fair die strays so far {_how_often(row.p_average)}."
    elif row.p_spread is None:
        needed = len(row.faces) * chance.ROLLS_A_FACE
        row.verdict, finding = "too_few", f"Luck can explain that, and it takes {needed:,} rolls to judge the faces."
    elif row.p_spread < bar:
        row.verdict, finding = "unusual", f"The faces are uneven: a fair die does this {_how_often(row.p_spread)}."
    else:
        row.verdict, finding = "ordinary", "Luck can explain that, and the way that the faces fell."
    row.text = f"{seen} {finding}"


def _how_often(p: float) -> str:
    return "less than once in a million tries" if p < 1e-6 else f"about once in {float(f'{1 / p:.2g}'):,.0f} tries"


def _summary(rows: list[Spread], tests: int) -> str:
    if not rows:
        return "No faces have been rolled yet."
    unusual = sum(row.verdict == "unusual" for row in rows)
    found = f"Unusual: {unusual} of {counted(len(rows), 'row')}." if unusual else "Nothing is unusual."
    return (
        f"{found} This allows for making {counted(tests, 'test')} at once, so fair dice raise an alarm in about one "
        f"fight in {FALSE_ALARMS}. An alarm is a reason to look, not proof, and a few fudged rolls raise none."
    )
