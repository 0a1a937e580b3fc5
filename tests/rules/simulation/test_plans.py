"""A plan is refused at once unless every run of it can be played."""

import pytest

from rules.refusals import Refusal
from rules.simulation.plans import Plan
from tests.rules.palladium.fights import ENGINE, FIGHTER, given
from tests.rules.table import Table

STRIKE = {"type": "strike", "actor": "a", "target": "b"}
WOUND = {"type": "adjust", "actor": "b", "add": {"hp": -5}}
UNSTARTED = Table(ENGINE, {"a": FIGHTER, "b": FIGHTER})


def check(table, *actions):
    plan = Plan(variations=[{"actions": actions}] if actions else [])
    plan.check(ENGINE, table.state)
    return plan


@pytest.mark.parametrize(
    ("table", "actions", "said"),
    [
        (given(), [STRIKE, {"type": "dodge", "actor": "b"}], "In 'Variation 1': Only the last action may roll"),
        (given(), [{"type": "close"}], "nothing to simulate"),
        (UNSTARTED, [{"type": "leave", "actor": "a"}], "needs two"),
        (Table(ENGINE, {"a": FIGHTER}), [], "needs two"),
        (given().when(**STRIKE), [], "waiting for a roll"),
        (given().when("close"), [], "an earlier record"),
    ],
)
def test_a_plan_that_could_not_be_played_is_refused(table, actions, said):
    with pytest.raises(Refusal) as refusal:
        check(table, *actions)
    assert said in refusal.value.detail


def test_a_variation_may_adjust_and_then_act_and_comes_after_the_fight_as_it_stands():
    plan = check(given(), WOUND, STRIKE)
    assert plan.names == ["As it stands", "Variation 1"]
    openings = [[action.type for action in each.opening] for each in plan.scenarios(ENGINE, given().state)]
    assert openings == [[], ["adjust", "strike"]]
