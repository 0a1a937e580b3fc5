"""Rolls made by people, checked against the dice that were called for."""

from events.formula import DASHES, FUDGE_FACES, MAX_DICE, Formula
from events.rolls import FoundryRoll, Given, Roll, Roll20Roll, Source, Total
from rules.dice import tabletops
from rules.refusals import Malformed
from rules.words import capitalized, field_name

_FUDGE_SIGNS = {"+": 1, "0": 0} | dict.fromkeys(DASHES, -1)


def read(key: str, combatant: str, purpose: str, formula: Formula, given: Given) -> list[Roll]:
    """One roll; or several for `initiative`, whose extra faces settle ties."""

    def roll(faces: tuple[int, ...], total: int, source: Source = "table") -> Roll:
        return Roll(combatant=combatant, purpose=purpose, formula=formula.text, faces=faces, total=total, source=source)

    try:
        if isinstance(given, Total):
            _check_total(formula, given.total)
            return [roll((given.total,) if len(formula.dice) == 1 else (), given.total)]
        faces, source = _faces(given, formula)
        return [roll(throw, sum(throw), source) for throw in _throws(formula, faces, several=purpose == "initiative")]
    except ValueError as error:
        raise bad_roll(key, f"{error} The roll is {formula.text}.") from None


def unneeded_faces(key: str, given: FoundryRoll | Roll20Roll) -> list[int]:
    """The faces of a tabletop's roll for which the action has no dice."""
    try:
        return [die.face for die in tabletops.kept_dice(given)][:MAX_DICE]
    except ValueError as error:
        raise bad_roll(key, str(error)) from None


def bad_roll(key: str, why: str) -> Malformed:
    return Malformed("bad_roll", f"{capitalized(field_name(('rolls', key)))}: {why}", [(f"rolls.{key}", why)])


def _faces(given: int | tuple[int, ...] | str | FoundryRoll | Roll20Roll, formula: Formula) -> tuple[list[int], Source]:
    if isinstance(given, FoundryRoll | Roll20Roll):
        return tabletops.faces_for(formula, given), "foundry" if isinstance(given, FoundryRoll) else "roll20"
    if isinstance(given, str):
        signs = "".join(given.split())
        if set(formula.dice) != {FUDGE_FACES} or not set(signs) <= _FUDGE_SIGNS.keys():
            raise ValueError('Text is only for Fudge dice, as in "+0-+": give other faces as numbers.')
        return [_FUDGE_SIGNS[sign] for sign in signs], "table"
    return [given] if isinstance(given, int) else list(given), "table"


def _throws(formula: Formula, faces: list[int], *, several: bool) -> list[tuple[int, ...]]:
    size = len(formula.dice)
    if len(faces) != size and not (several and faces and len(faces) % size == 0):
        hint = " To give only their sum, give it as a `total`." if len(faces) == 1 and formula.takes_a_total else ""
        raise ValueError(f"Expected {size} face{'s' * (size != 1)}, and got {len(faces)}.{hint}")
    for position, face in enumerate(faces):
        if face not in (die := formula.dice[position % size]):
            raise ValueError(f"{face} is not on a die that runs from {die[0]} to {die[-1]}.")
    return [tuple(faces[start : start + size]) for start in range(0, len(faces), size or 1)]


def _check_total(formula: Formula, total: int) -> None:
    if not formula.takes_a_total:
        raise ValueError("A total will do only for one kind of die: give each face.")
    lowest, highest = sum(die[0] for die in formula.dice), sum(die[-1] for die in formula.dice)
    if not lowest <= total <= highest:
        raise ValueError(f"The faces add up to between {lowest} and {highest}, never {total}.")
