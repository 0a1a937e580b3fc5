"""Every field of every schema, given every kind of wrong value. Random play checks its own narration likewise."""

import pytest

from projections.views.narration import narrate
from projections.views.visibility import EVERYTHING
from rules.creation import read_creation
from rules.dice.source import TableDice
from rules.intake import vet
from rules.refusals import Refusal
from rules.registry import ENGINES
from tests.harness.wording import BAD_VALUES, check_wording

each_system = pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)


def example(model):
    """With every field, those at their default too."""
    return model.model_validate(model.model_json_schema()["examples"][0]).dump()


def spoiled(whole):
    """Copies in which one part, at any depth, has a wrong value or is missing."""
    for key, part in whole.items() if isinstance(whole, dict) else enumerate(whole):
        for value in [*BAD_VALUES, *(spoiled(part) if isinstance(part, dict | list) else ())]:
            yield whole | {key: value} if isinstance(whole, dict) else [*whole[:key], value, *whole[key + 1 :]]
        if isinstance(whole, dict):
            yield {name: value for name, value in whole.items() if name != key}


def refusals(read, bodies):
    refused = []
    for body in bodies:
        try:
            read(body)
        except Refusal as refusal:
            refused.append(refusal.detail)
    return set(refused)


@each_system
def test_no_refusal_of_a_creation_or_an_action_is_in_the_programs_words(engine):
    system = engine.system
    creation = {"system": system.name, "options": system.options().dump(), "combatants": [example(system.sheet)]}
    said = refusals(read_creation, spoiled(creation | {"name": "X", "dice": "table", "deadline": 9, "meta": {}}))
    for action in engine.actions.values():
        said |= refusals(engine.read_action, spoiled(example(action)))
    assert len(said) > 300
    for detail in said:
        check_wording(detail)


@pytest.mark.parametrize("written", ["1D4-3D4", "1+" * 200 + "1"], ids=["a range", "too long"])
def test_an_effects_amount_has_one_fault_and_not_one_for_each_of_its_forms(written):
    effect = {"type": "effect", "name": "fall", "targets": ["a"], "damage": written}
    with pytest.raises(Refusal) as refused:
        vet(ENGINES["duel"].read_action(effect))
    assert [path for path, _ in refused.value.faults] == ["damage"]


@each_system
def test_no_adjustment_is_told_or_refused_in_the_programs_words(engine):
    system, sheet = engine.system, example(engine.system.sheet)
    state = engine.open(system.options(), [system.sheet.model_validate(sheet | {"id": "kara"})]).state
    values = {name: value for name, value in sheet.items() if name not in ("id", "count")}
    changes = [{name: value} for name in [*values, *system.adjustable] for value in [*BAD_VALUES, 3]]
    changes += [{"sheet": each} for name, value in values.items() for each in spoiled({name: value}) if each]
    changes += [{"orders": "never take hit"}, {"meta.token": "7"}, {"checks.poison": 2}, {"sheet.pools.ammo": 6}]
    told = set()

    def adjust(body):
        decision = engine.decide(state, engine.read_action(body), TableDice(), 2)
        told.update(narrate(system, decision.events, decision.state, EVERYTHING))

    bodies = ({"type": "adjust", "actor": "kara", verb: each} for verb in ("set", "add") for each in changes)
    refused = refusals(adjust, bodies)
    assert len(told) > 20 and len(refused) > 100
    for text in told | refused:
        check_wording(text)
