"""The OpenAPI document. Whether answers keep to it is checked on every request, by `tests/harness/contract.py`."""

import re

import httpx
import pytest

from rules.registry import ENGINES
from tests.harness.api import ok
from tests.harness.contract import Contract


@pytest.fixture(scope="module")
def schemas(api):
    return api.http.get("/openapi.json").json()["components"]["schemas"]


def members(schemas, union):
    return [schemas[each["$ref"].rpartition("/")[2]] for each in schemas[union]["anyOf"]]


def test_each_action_of_each_system_has_a_schema_with_an_example(schemas):
    actions = members(schemas, "Action")
    assert len(actions) == len({action for engine in ENGINES.values() for action in engine.actions.values()})
    assert all("type" in action["required"] and action["examples"] for action in actions)


def test_a_state_and_a_new_encounter_say_whose_they_are(schemas):
    for union in ("State", "NewEncounter"):
        assert [each["properties"]["system"]["const"] for each in members(schemas, union)] == list(ENGINES)
        assert all("system" in each["required"] for each in members(schemas, union))


def test_a_schema_is_named_by_its_class_and_its_system_alone(schemas):
    assert {"Start", "NextRound", "PalladiumParry", "FudgeParry", "DuelJoin", "DuelState", "Problem"} <= schemas.keys()
    assert all(schema["title"] == name for name, schema in schemas.items())
    assert [name for name in schemas if re.match("Events|Rules[A-Z]\\w+[A-Z]|Projections|Services", name)] == []
    assert [name for name in schemas if name[-1].isdigit()] == [], "Two classes have one name: rename the new one."


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda view: view.update(mood="grim"), "mood"),
        (lambda view: view.pop("can_undo"), "can_undo"),
        (lambda view: view["state"]["combatants"]["a"].update(hp="lots"), "state.combatants.a.hp"),
        (lambda view: view["state"]["combatants"]["a"].update(luck=1), "luck"),
    ],
)
def test_an_answer_that_disagrees_with_the_document_fails_a_test(api, spoil, told):
    (contract,) = (hook for hook in api.http.event_hooks["response"] if isinstance(hook, Contract))
    response = api.create().get()
    spoil(view := ok(response))
    with pytest.raises(AssertionError, match=told):
        contract(httpx.Response(200, json=view, request=response.request))
