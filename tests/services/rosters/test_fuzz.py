"""Seeded: damaged files are read or refused, and nothing else."""

import json
import random

import pytest

from rules.refusals import Malformed
from rules.registry import ENGINES
from services.rosters.headings import every_path, read_heading
from services.rosters.layout import layout_of
from services.rosters.reader import read_roster
from services.rosters.spelling import label
from services.rosters.template import template
from tests.harness.service import ROOT

ROUNDS = 500
SCRAPS = [
    *(bytes([byte]) for byte in b",;\t\n\r\"'()[]{}:=+-x0129 .\x00\x81\xe9\xff"),
    *(text.encode() for text in ("−", "²", "İ", "\ufeff", "weapon", "skill", "meta", "name", "not ", "none", "9" * 30)),
    *(b"\\ud800", b"null", b"sep=", b"Weapon 2,", b"Skills,", b"id ", b"Damage,"),
]


def damaged(file, dice):
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(file))
        file = file[:at] + dice.choice([b"", *SCRAPS]) + file[at + dice.choice([0, 0, 1, 2, 9]) :]
    return file


@pytest.mark.parametrize("system", ENGINES)
def test_a_damaged_file_is_refused_or_gives_sheets_that_the_rules_take(system):
    engine, dice, taken = ENGINES[system], random.Random(system), 0
    files = [template(engine).encode(), (ROOT / f"examples/rosters/{system}.csv").read_bytes()]
    files.append(json.dumps(read_roster(engine, files[1]).combatants).encode())
    for _ in range(ROUNDS):
        file = damaged(dice.choice(files), dice)
        try:
            sheets = read_roster(engine, file).combatants
        except Malformed as refusal:
            assert refusal.detail.encode(), file
            continue
        engine.open(engine.system.options(), [engine.system.sheet.model_validate(sheet) for sheet in sheets])
        taken += 1
    assert ROUNDS / 50 < taken < ROUNDS / 2


@pytest.mark.parametrize("system", ENGINES)
def test_each_heading_that_fracas_writes_means_the_same_anywhere(system):
    layout = layout_of(ENGINES[system].system.sheet)
    paths = list(every_path(layout, items=3))
    assert {path[0] for path in paths} == {*layout.values, *layout.groups, *layout.lists, *layout.maps}
    assert [read_heading(layout, label(path), []) for path in paths] == paths
