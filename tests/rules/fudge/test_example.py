import json
from pathlib import Path

from rules.dice.source import TableDice
from rules.fudge import SYSTEM
from tests.rules.fudge.fights import ENGINE

EXAMPLE = json.loads((Path(__file__).parents[3] / "examples/fights/fudge.json").read_text(encoding="utf-8"))


def play(script):
    encounter = EXAMPLE["encounter"]
    sheets = [SYSTEM.sheet.model_validate(sheet) for sheet in encounter["combatants"]]
    state = ENGINE.open(SYSTEM.options.model_validate(encounter.get("options", {})), sheets).state
    for seq, action in enumerate(script, start=2):
        state = ENGINE.decide(state, ENGINE.read_action(action), TableDice(), seq).state
        assert not state.waiting, f"record {seq} lacks a roll"
    return state


def test_the_example_gives_every_roll_and_its_what_if_has_another_winner():
    script, what_if = EXAMPLE["script"], EXAMPLE["what_if"]
    assert play(script).winner == "travelers"
    assert play(script[: what_if["at"] - 1] + what_if["script"]).winner == "brigands"
