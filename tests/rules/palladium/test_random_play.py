from events.palladium import outcomes
from tests.rules.palladium.cast import CAST
from tests.rules.palladium.fights import ENGINE
from tests.rules.random_play import play_at_random


def test_bots_reach_every_outcome_and_never_get_stuck():
    seen = set().union(*(play_at_random(ENGINE, CAST, seed) for seed in range(30)))
    assert {type for type, event in ENGINE.events.items() if event.__module__ == outcomes.__name__} <= seen
