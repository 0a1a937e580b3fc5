import pytest

from rules.duel import SYSTEM
from services.runtime.example_fights import example_fights
from tests.rules.duel.fights import ENGINE, Duel

EXAMPLES = [("duel", "sera", "vorn"), ("force", "ilsa", "korr")]


def played(example, script):
    """With table dice, so that a roll which the script lacks would stall it."""
    encounter = example["encounter"]
    fight = Duel(ENGINE, {sheet["id"]: sheet for sheet in encounter["combatants"]}, **encounter.get("options", {}))
    happened = []
    for action in script:
        happened += fight.when(**action).happened
    assert encounter["system"] == SYSTEM.name and "roll_awaited" not in happened
    return fight.state, happened


@pytest.mark.parametrize(("name", "winner", "other"), EXAMPLES)
def test_an_example_plays_through_a_lock_to_a_winner_and_its_what_if_has_the_other(name, winner, other):
    example = example_fights()[name]
    state, happened = played(example, example["script"])
    assert "lock_formed" in happened and state.winner == winner
    what_if = example["what_if"]
    assert played(example, example["script"][: what_if["at"] - 1] + what_if["script"])[0].winner == other
