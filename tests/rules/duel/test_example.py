import json
from pathlib import Path

from rules.duel import SYSTEM
from tests.rules.duel.fights import ENGINE, Duel

EXAMPLE = json.loads((Path(__file__).parents[3] / "examples/fights/duel.json").read_text(encoding="utf-8"))


def played(script):
    """With table dice, so that a roll which the script lacks would stall it."""
    encounter = EXAMPLE["encounter"]
    fight = Duel(ENGINE, {sheet["id"]: sheet for sheet in encounter["combatants"]}, **encounter.get("options", {}))
    happened = []
    for action in script:
        happened += fight.when(**action).happened
    assert encounter["system"] == SYSTEM.name and "roll_awaited" not in happened
    return fight.state, happened


def test_the_example_plays_through_a_lock_to_a_winner():
    state, happened = played(EXAMPLE["script"])
    assert "lock_formed" in happened and state.winner == "sera"


def test_its_what_if_has_the_other_winner():
    what_if = EXAMPLE["what_if"]
    assert played(EXAMPLE["script"][: what_if["at"] - 1] + what_if["script"])[0].winner == "vorn"
