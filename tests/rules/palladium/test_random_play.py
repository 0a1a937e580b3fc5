import pytest

from events.palladium import outcomes
from tests.rules.palladium.cast import CAST
from tests.rules.palladium.fights import ENGINE
from tests.rules.random_play import play_at_random


@pytest.mark.slow
def test_bots_reach_every_outcome_and_never_get_stuck():
    unseen = {type for type, event in ENGINE.events.items() if event.__module__ == outcomes.__name__}
    unseen -= {"hurt", "healed"}  # `tests/rules/common` has random play with effects.
    for seed in range(100):
        unseen -= play_at_random(ENGINE, CAST, seed)
        if seed >= 24 and not unseen:  # A few outcomes are rare, and any change to the cast moves them.
            break
    assert not unseen
