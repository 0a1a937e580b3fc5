"""The values of a formula, against the `icepool` package."""

from fractions import Fraction

import pytest
from icepool import Die, d

from events.formula import parse
from rules.odds.throws import TooLarge, throws

FUDGE = Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("1D20", d(20)),
        ("2D6+4", 2 @ d(6) + 4),
        ("4dF", 4 @ FUDGE),
        ("1D4x10", d(4) * 10),
        ("3D6-1D4", 3 @ d(6) - d(4)),
        ("2D4x1D6+d%", (2 @ d(4)) * d(6) + d(100)),
        ("100D6", 100 @ d(6)),
    ],
)
def test_each_value_comes_once_in_order_with_its_exact_chance(text, die):
    formula = parse(text)
    found = throws(formula)
    ways = sum(throw.ways for throw in found)
    assert [(formula.value(throw.faces), Fraction(throw.ways, ways)) for throw in found] == list(
        zip(die.outcomes(), die.probabilities(), strict=True)
    )
    assert all(face in faces for throw in found for face, faces in zip(throw.faces, formula.dice, strict=True))


@pytest.mark.parametrize("text", ["100D1000", "1D500+1D500", "1D100x1D40"])
def test_a_formula_with_too_many_values_says_so(text):
    with pytest.raises(TooLarge):
        throws(parse(text))
