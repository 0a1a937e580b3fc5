import json
from pathlib import Path

import pytest

from tests.rules.palladium.fights import ENGINE, Fight

EXAMPLE = json.loads((Path(__file__).parents[3] / "examples/fights/palladium.json").read_text(encoding="utf-8"))
SCRIPT, WHAT_IF = EXAMPLE["script"], EXAMPLE["what_if"]


@pytest.mark.parametrize(
    ("script", "winner"), [(SCRIPT, "kara"), (SCRIPT[: WHAT_IF["at"] - 1] + WHAT_IF["script"], "ogre")]
)
def test_the_example_and_its_what_if_play_to_different_winners_with_every_roll_given(script, winner):
    fight = Fight(ENGINE, {sheet["id"]: sheet for sheet in EXAMPLE["encounter"]["combatants"]})
    for action in script:
        assert not fight.state.decided
        assert not fight.when(**action).state.waiting
    assert fight.state.winner == winner
