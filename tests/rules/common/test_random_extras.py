import pytest

from rules.registry import ENGINES
from tests.rules.casts import EXTRA_CASTS
from tests.rules.random_play import play_at_random

SHARED = {"checked", "effect_began", "healed", "pool_spent", "turn_lost", "unaffected"}
CONDITIONS = {f"condition_{what}" for what in ("began", "counted", "felt", "ended")}


@pytest.mark.parametrize("name", ENGINES)
@pytest.mark.slow
def test_play_with_checks_effects_conditions_and_moves_never_sticks_or_leaks(name):
    seen = set().union(*(play_at_random(ENGINES[name], EXTRA_CASTS[name], seed) for seed in range(8)))
    assert seen >= SHARED | CONDITIONS
