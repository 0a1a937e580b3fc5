"""The published schemas are enough to build a client from."""

import re

import pytest
from jsonschema import Draft202012Validator

from rules.registry import ENGINES
from tests.harness.api import Fight, ok
from tests.harness.service import ROOT


@pytest.fixture(scope="module")
def systems(api):
    return {system["name"]: system for system in ok(api.get("/systems"))["systems"]}


@pytest.mark.parametrize("name", ENGINES)
def test_every_action_is_described_and_its_example_suits_both_schema_and_rules(systems, name):
    for kind, schema in systems[name]["actions"].items():
        assert schema["description"], kind
        for example in schema["examples"]:
            Draft202012Validator(schema).validate(example)
            assert ENGINES[name].read_action(example).type == kind


@pytest.mark.parametrize("name", ENGINES)
def test_the_example_fight_suits_the_schemas_and_plays_to_a_winner(api, systems, name):
    example, system = ok(api.get("/examples"))["examples"][name], systems[name]
    for sheet in example["encounter"]["combatants"]:
        Draft202012Validator(system["sheet"]).validate(sheet)
    fight = Fight(api, ok(api.post("/encounters", example["encounter"])))
    for action in example["script"]:
        Draft202012Validator(system["actions"][action["type"]]).validate(action)
        assert fight.write("/actions", action)["text"]
    assert fight.state["winner"]
    assert all(set(tracks) == {"status", *system["tracks"]} for tracks in fight.projection("hp").values())


def test_nothing_outside_a_systems_own_folders_knows_its_name():
    names = "|".join(ENGINES)
    sources = [
        path for floor in ("events", "rules", "projections", "services") for path in (ROOT / floor).rglob("*.py")
    ]
    shared = [path for path in sources if not {*path.parts, path.stem} & {*ENGINES, "registry"}]
    literal = re.compile(rf"""["'.]({names})["'. ]""")
    knowing = [str(path.relative_to(ROOT)) for path in shared if literal.search(path.read_text())]
    assert knowing == ["rules/dice/tabletops.py"]  # It looks for "fudge" in the name of a tabletop's die.
