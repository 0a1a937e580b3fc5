import random

import pytest

from events.formula import MAX_VALUE, parse


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("2D6+4", "2D6+4"),
        ("d20", "1D20"),
        ("1D6+1d4", "1D6+1D4"),
        ("d%", "1D100"),
        ("4df", "4dF"),
        ("1D4x10", "1D4x10"),
        ("1D4 × 1,000", "1D4x1000"),
        ("2*1d6X3", "1D6x6"),
        ("\ufeff 2\u00a0D6\t+\u200b4\n", "2D6+4"),
        ("1D6–1", "1D6-1"),
        ("1D6 − 1D4", "1D6-1D4"),
        ("3D6 S.D.C.", "3D6"),
        ("3D6+2sdc", "3D6+2"),
        ("1D8 HP ", "1D8"),
        ("1D8 hit points", "1D8"),
        ("7", "7"),
        ("1d6 X 10", "1D6x10"),
        ("1d4 + -2", "1D4-2"),
        ("1d4 + (-2)", "1D4-2"),
        ("2D6 plus 4", "2D6+4"),
        ("(2D6)", "2D6"),
        ("[[2d6+1]]", "2D6+1"),
        ("2D6 (+4)", "2D6+4"),
        ("(1D6+2) x 10", "1D6x10+20"),
        ("20-(1D6-2)", "20-1D6+2"),
        ("3D4 + P.S. bonus", "3D4"),
        ("3D4+2 S.D.C. (plus PS damage bonus)", "3D4+2"),
        ("2d6 points of damage", "2D6"),
        ("2d6 slashing dmg.", "2D6"),
        ("100d1,000", "100D1000"),
    ],
)
def test_a_formula_is_read_as_people_write_it(written, text):
    assert parse(written).text == text


@pytest.mark.parametrize(
    ("written", "position"),
    [
        ("", 1),
        ("2D", 2),
        ("2D6+", 5),
        ("2D6 4", 5),
        ("2D6/2", 4),
        ("2D6+++1", 6),
        ("+2", 1),
        ("(-2)+1D6", 2),
        ("(2D6", 5),
        ("2D6)", 4),
        ("7 (2D6)", 3),
        ("(1D6+1)x1D4", 12),
        ("1D6 per level", 5),
        ("1D4 to 3D4", 5),
        ("4d6kh3", 4),
        ("1D6x1,5", 6),
        ("1D6+1.5", 6),
        ("2D6 M.D. SDC", 5),
        ("2D6 HP+1", 5),
        ("٢D6", 1),
        ("0D6", 1),
        ("101D6", 1),
        ("1D0", 3),
        ("1D1001", 3),
    ],
)
def test_anything_else_is_refused_with_its_position(written, position):
    with pytest.raises(ValueError, match=f"at position {position}:"):
        parse(written)


@pytest.mark.parametrize(
    ("written", "limit"),
    [
        pytest.param("1" + " " * 200, "200 characters", id="long"),
        pytest.param("+".join(["d%"] * 60), "200 characters", id="long once written out"),
        ("60D6+41D4", "100 dice"),
        ("1D6x1,000,000,000", "1,000,000,000"),
    ],
)
def test_a_formula_has_limits(written, limit):
    with pytest.raises(ValueError, match=limit):
        parse(written)


@pytest.mark.parametrize(
    ("written", "faces", "value"),
    [("2D6x10+4", [3, 4], 74), ("4+2D6x10", [3, 4], 74), ("1D6-1D4x2", [1, 4], -7), ("1D4x2D6", [2, 3, 4], 14)],
)
def test_multiplying_comes_before_adding(written, faces, value):
    assert parse(written).value(faces) == value


@pytest.mark.parametrize("unit", ["M.D.", "MD", "md", "M.D.C.", "MDC", "(M.D.)", "Mega-Damage", "M.D. damage", "M. D."])
def test_a_unit_marks_mega_damage(unit):
    assert parse(f"1D4x10 {unit}").mega and parse(f"1D4x10{unit}") == parse("1D4x10")
    assert not parse("1D4x10 S.D.C.").mega


@pytest.mark.parametrize(
    ("written", "is_range"),
    [
        *((text, True) for text in ("1D4-3D4", "1D4 – 1D6", "2-12", "1D6+4-2D6+4", "1D4x10-2D4x10 M.D.")),
        *((text, False) for text in ("1D6-6", "2D6-1D4", "1D6-1D6", "10-1D6", "1D6-1D4+5", "8-2")),
    ],
)
def test_a_range_is_told_from_a_subtraction(written, is_range):
    assert parse(written).is_range == is_range


def test_a_total_will_do_only_when_every_die_counts_alike():
    assert parse("1D6x2+2D6x2+1").value_of_total(10) == 21
    assert all(parse(text).takes_a_total for text in ("2D6+4", "1D6+2D6", "1D4x10", "4dF"))
    assert not any(parse(text).takes_a_total for text in ("1D6+1D4", "1D6-1D6", "1D6x1D6", "1D6x2+1D6", "5"))


def test_any_text_is_either_refused_or_read_the_same_from_its_own_spelling():
    rng, read = random.Random(1), 0
    pieces = [
        "d6",
        "2D10",
        "d%",
        "4dF",
        "3",
        "0",
        "1,000",
        "+",
        "+",
        "-",
        "−",
        "x",
        "*",
        " ",
        "d",
        ",",
        "HP",
        "é",
        "(",
        ")",
    ]
    for _ in range(20_000):
        try:
            formula = parse("".join(rng.choices(pieces, k=rng.randint(1, 7))))
        except ValueError as error:
            assert "dice formula" in str(error)
            continue
        read += 1
        assert parse(formula.text) == formula
        assert abs(formula.value([rng.choice(die) for die in formula.dice])) <= MAX_VALUE
    assert read > 900
