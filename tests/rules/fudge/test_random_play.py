import pytest

from rules.engine import Engine
from rules.fudge import SYSTEM
from tests.rules.fudge.cast import CAST
from tests.rules.random_play import play_at_random


@pytest.mark.slow
def test_random_fights_never_stick_and_reach_every_common_event():
    engine = Engine(SYSTEM)
    seen = set().union(*(play_at_random(engine, CAST, seed) for seed in range(20)))
    assert {event.model_fields["type"].default for event in SYSTEM.reducers} - seen <= {
        "attack_dropped",
        "hurt",
        "healed",
    }
