"""Sheets come back from a written roster exactly as they went in."""

import csv
import io
import re
from typing import Annotated

import pytest
from pydantic import Field

from events.model import Input
from events.sheets import Sheet
from rules.registry import ENGINES
from services.rosters.reader import read_roster
from services.rosters.writer import write_roster
from services.runtime.example_fights import example_fights

AWKWARD = [
    *("=1+1", "a;=b", "@x", "-", "none", "Total", "Name", " padded ", "two\n+lines", "'+2", '="2"', "#REF!"),
    *("Axe, Battle (old)", "a: b; c", "e\u0308\u200b\u202e", "侍", "2026-01-04", "---", '{"a": 1}'),
]


def assert_comes_back(system, sheets):
    model = ENGINES[system].system.sheet
    table = write_roster(model, sheets)
    read = read_roster(ENGINES[system], table.encode("utf-8-sig")).combatants
    assert [model.model_validate(each).dump() for each in read] == [model.model_validate(s).dump() for s in sheets]
    return table


@pytest.mark.parametrize("example", example_fights())
def test_an_ordinary_cast_needs_only_plain_columns(example):
    encounter = example_fights()[example]["encounter"]
    table = assert_comes_back(encounter["system"], encounter["combatants"])
    assert ("JSON" in table) == (example == "ambush")  # Its monster has a move of its own.


@pytest.mark.parametrize("system", ENGINES)
def test_any_text_comes_back_and_none_can_run_as_a_formula(system):
    damage = {"damage": "1D6 M.D."} if system == "palladium" else {}
    sheets = [
        {"name": text, "id": f"n{n}", "side": f"{text}{n}", "notes": text, "meta": {text: text}, "pools": {text: 1}}
        | {"checks": {text: -1}, "weapons": [{"id": text} | damage], "orders": {"never": ["take_hit"] * bool(damage)}}
        | ({"hp": 5} if damage else {})
        for n, text in enumerate(AWKWARD * 2)
    ]
    table = assert_comes_back(system, sheets)
    for separator in ",;\t":
        cells = (cell for row in csv.reader(io.StringIO(table), delimiter=separator) for cell in row)
        assert not [cell for cell in cells if re.match(r"\s*[-+=@]", cell) and not re.fullmatch("-[0-9]+", cell)]


def test_a_field_of_a_shape_that_has_no_columns_is_written_as_json():
    class Step(Input):
        id: str
        then: tuple[dict[str, int], ...] = ()

    class Grown(Sheet):
        tags: tuple[str, ...] = ()
        steps: Annotated[tuple[Step, ...], Field(max_length=3)] = ()

    sheet = {"name": "Wyn", "tags": ["a"], "steps": [{"id": "hop", "then": [{"x": 1}]}]}
    (row,) = csv.DictReader(io.StringIO(write_roster(Grown, [sheet])))
    assert (row["name"], row["JSON"]) == ("Wyn", '{"tags": ["a"], "steps": [{"id": "hop", "then": [{"x": 1}]}]}')
