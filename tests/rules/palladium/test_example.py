import json
from pathlib import Path

import pytest

from tests.rules.palladium.fights import ENGINE, Fight

FOLDER = Path(__file__).parents[3] / "examples/fights"


@pytest.mark.parametrize(
    ("name", "winners"),
    [("palladium", ["kara", "ogre"]), ("rifts", ["vesna", "crawler"]), ("ambush", ["party", "goblins"])],
)
def test_the_example_and_its_what_if_play_to_different_winners_with_every_roll_given(name, winners):
    example = json.loads((FOLDER / f"{name}.json").read_bytes())
    encounter, script, what_if = example["encounter"], example["script"], example["what_if"]
    sheets = {sheet["id"]: sheet for sheet in encounter["combatants"]}
    for line, winner in zip([script, script[: what_if["at"] - 1] + what_if["script"]], winners, strict=True):
        fight = Fight(ENGINE, sheets, **encounter.get("options", {}))
        for action in line:
            assert not fight.state.decided
            assert not fight.when(**action).state.waiting
        assert fight.state.winner == winner
