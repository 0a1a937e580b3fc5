"""A condition's terms, in words."""

from collections.abc import Iterator

from events.conditions import ALL, DEFENSES, TURNS, ActiveCondition
from rules.words import listed, words

_FORBIDDEN = {TURNS: "loses each turn", DEFENSES: "cannot defend"}


def tell_terms(condition: ActiveCondition) -> str:
    """Such as "-2 to strike, until round 2 ends"."""
    return ", ".join([*_effects(condition), f"until {' or '.join(_ends(condition)) or 'the GM ends it'}"])


def _effects(condition: ActiveCondition) -> Iterator[str]:
    for purpose, value in sorted(condition.modifiers.items()):
        yield f"{value:+} to {'all rolls' if purpose == ALL else words(purpose)}"
    yield from (said for thing, said in _FORBIDDEN.items() if thing in condition.forbids)
    if deeds := [words(thing) for thing in condition.forbids if thing not in _FORBIDDEN]:
        yield f"may not {listed(deeds).replace(' and ', ' or ')}"
    if (amounts := condition.each_round) and amounts.formula:
        kind = "healing" if amounts.heal is not None else "mega-damage" if amounts.mega else "damage"
        yield f"{amounts.formula.text} {kind} each round"


def _ends(condition: ActiveCondition) -> Iterator[str]:
    if condition.last_round:
        yield f"round {condition.last_round} ends"
    if turns := condition.turns_left:
        yield "one more turn has gone by" if turns == 1 else f"{turns} more turns have gone by"
