"""A client learns which dice to ask for from each action's description."""

import pytest

from rules.engine import Engine
from rules.registry import ENGINES
from tests.rules.casts import CASTS
from tests.rules.random_play import play_at_random

CONSEQUENCES = {"damage", "fatigue", "initiative", "mettle"}


@pytest.mark.no_cover
@pytest.mark.parametrize("name", ENGINES)
def test_an_action_names_the_roll_that_its_actor_makes_first(name):
    rolled = set()

    class Watched(Engine):
        def decide(self, state, action, dice, seq):
            decision = super().decide(state, action, dice, seq)
            by_order = any(event.type == "order_followed" for event in decision.events)
            for roll in decision.rolls[:1] if action.type != "roll" and not by_order else ():
                if roll.combatant == getattr(action, "actor", None) and roll.purpose not in CONSEQUENCES:
                    rolled.add((type(action), roll.purpose))
            return decision

    engine = Watched(ENGINES[name].system)
    for seed in range(3):
        play_at_random(engine, CASTS[name], seed)
    assert len(rolled) >= 4
    assert not sorted((action.__name__, purpose) for action, purpose in rolled if f"`{purpose}`" not in action.__doc__)
