"""The kept dice of a Foundry or Roll20 roll. Their bonuses and formulas are never read."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson

from events.formula import FUDGE_FACES, MAX_SIDES, Formula, Pool
from events.rolls import FoundryRoll, Roll20Roll

MAX_DEPTH = 16
_LIMITS = ("min", "max", "clamp", "clamped")


class Die(NamedTuple):
    faces: range
    face: int


def kept_dice(given: FoundryRoll | Roll20Roll) -> list[Die]:
    """Raises `ValueError` for anything that is not a finished roll."""
    dice = list(_foundry_roll(given.foundry, 0)) if isinstance(given, FoundryRoll) else list(_roll20_roll(given.roll20))
    if not dice:
        raise ValueError("The tabletop's roll has no kept dice. If a floor or a cap replaced them, give the faces.")
    return dice


def faces_for(formula: Formula, given: FoundryRoll | Roll20Roll) -> list[int]:
    """The faces in the formula's order, since a tabletop may write `1d4 + 1d6` for `1D6+1D4`."""
    dice = kept_dice(given)
    kinds = Counter(die.faces for die in dice)
    if kinds != Counter(formula.dice):
        rolled = "+".join(str(Pool(count, faces)) for faces, count in kinds.items())
        raise ValueError(f"These are the wrong dice: the tabletop kept {rolled}.")
    by_kind = {faces: iter([die.face for die in dice if die.faces == faces]) for faces in kinds}
    return [next(by_kind[faces]) for faces in formula.dice]


def _foundry_roll(given: Any, depth: int) -> Iterator[Die]:
    roll = _object(given, depth)
    if roll.get("evaluated") is False:
        raise ValueError("The Foundry roll has not been evaluated.")
    dice = [die for term in _list(roll, "terms") for die in _foundry_term(term, depth + 1)]
    if not dice and roll.get("dice"):  # Older versions replace `(2d6)` with its sum, and move its dice here.
        dice = [die for term in _list(roll, "dice") for die in _foundry_term(term, depth + 1)]
    yield from dice


def _foundry_term(given: Any, depth: int) -> Iterator[Die]:
    # Systems subclass every term, so a term is known by its shape and not by its class.
    term = _object(given, depth)
    if "faces" in term:
        faces = FUDGE_FACES if _is_fate_die(term) else _die(term["faces"])
        for result in _list(term, "results"):
            if _foundry_keeps(result := _object(result, depth)):
                yield _showing(faces, _foundry_face(term, result, faces))
    elif term.get("fn") in _LIMITS and term.get("rolls"):
        yield from _limited(term, depth)
    elif term.get("rolls"):
        rolls = _list(term, "rolls")
        for roll, kept in zip(rolls, _kept_members(term, len(rolls), depth), strict=True):
            if kept:
                yield from _foundry_roll(roll, depth + 1)
    elif term.get("roll"):
        yield from _foundry_roll(term["roll"], depth + 1)


def _foundry_face(term: dict[str, Any], result: dict[str, Any], faces: range) -> Any:
    """Under a floor or a cap, as in `1d20min8`, the face that counts is `count`. Other modifiers put a tally there."""
    modifiers = term["modifiers"] if isinstance(term.get("modifiers"), list) else []
    limits = [each for each in modifiers if str(each).lower().startswith(_LIMITS)]
    tallied = any(str(each).lower().startswith(("cs", "cf", "df", "sf", "even", "odd")) for each in modifiers)
    tallied |= "success" in result or "failure" in result
    if result.get("count") is None or (tallied and not limits):
        return result.get("result")
    if tallied or type(result["count"]) is not int or result["count"] not in faces:
        raise ValueError("The roll has a floor or a cap whose `count` is no face of its die: give the faces.")
    return result["count"]


def _limited(term: dict[str, Any], depth: int) -> Iterator[Die]:
    """`max(1d20, 8)` is a floor on the die. `max(1d4 - 2, 1)` is one on a sum, whose bonuses are never read."""
    rolls = [_object(roll, depth) for roll in _list(term, "rolls")]
    thrown = [(roll, dice) for roll in rolls if (dice := list(_foundry_roll(roll, depth + 1)))]
    match thrown:
        case [({"terms": [_], "total": total}, dice)] if term.get("result", total) != total:
            if len(dice) > 1 or type(term["result"]) is not int or term["result"] not in dice[0].faces:
                raise ValueError(f"The roll's `{term['fn']}` is a floor or a cap that no face shows: give the faces.")
            yield dice[0]._replace(face=term["result"])
        case _:
            yield from (die for _, dice in thrown for die in dice)


def _is_fate_die(term: dict[str, Any]) -> bool:
    """It has three faces, as a d3 has, so only its class tells them apart."""
    kind = str(term.get("class")).lower()
    return term["faces"] == "f" or (term["faces"] == 3 and ("fate" in kind or "fudge" in kind))


def _foundry_keeps(result: dict[str, Any]) -> bool:
    return bool(result.get("active", True)) and not result.get("discarded")


def _kept_members(term: dict[str, Any], count: int, depth: int) -> list[bool]:
    """A pool such as `{1d20, 1d20}kh` discards whole rolls."""
    results = term.get("results")
    if isinstance(results, list) and len(results) == count:
        return [_foundry_keeps(_object(result, depth)) for result in results]
    return [True] * count


def _roll20_roll(given: Any) -> Iterator[Die]:
    roll = _object(given, 0)
    if "rolls" not in roll:  # An inline roll wraps it in `results`, and a chat message in `content`.
        roll = _object(roll.get("results", roll.get("content", roll)), 0)
    for part in _list(roll, "rolls"):
        yield from _roll20_part(part, 1)


def _roll20_part(given: Any, depth: int) -> Iterator[Die]:
    part = _object(given, depth)
    if part.get("type") == "R":
        faces = FUDGE_FACES if part.get("fate") else _die(part.get("sides"))
        for result in _list(part, "results") if "results" in part else []:
            if not _object(result, depth).get("d"):
                yield _showing(faces, _object(result, depth).get("v"))
    elif part.get("type") == "G":
        groups, results = _list(part, "rolls"), part.get("results")
        if not isinstance(results, list) or len(results) != len(groups):
            results = [{}] * len(groups)
        for group, result in zip(groups, results, strict=True):
            if not _object(result, depth).get("d"):
                for member in group if isinstance(group, list) else [group]:
                    yield from _roll20_part(member, depth + 1)


def _object(given: Any, depth: int) -> dict[str, Any]:
    if depth > MAX_DEPTH:
        raise ValueError(f"The tabletop's roll nests more than {MAX_DEPTH} deep.")
    try:
        value = orjson.loads(given) if isinstance(given, str) else given
    except orjson.JSONDecodeError:
        raise ValueError("The tabletop's roll is text, but not JSON.") from None
    if not isinstance(value, dict):
        raise ValueError("Part of the tabletop's roll is not a JSON object.")
    return value


def _list(parent: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(value := parent.get(key), list):
        raise ValueError(f"The tabletop's roll has no list of `{key}`.")
    return value


def _die(sides: Any) -> range:
    if type(sides) is not int or not 1 <= sides <= MAX_SIDES:
        raise ValueError(f"A die in the tabletop's roll does not have 1 to {MAX_SIDES:,} sides.")
    return range(1, sides + 1)


def _showing(faces: range, face: Any) -> Die:
    if type(face) is not int or face not in faces:
        raise ValueError(f"A die in the tabletop's roll shows no face from {faces[0]} to {faces[-1]}.")
    return Die(faces, face)
