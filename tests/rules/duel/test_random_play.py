from tests.rules.duel.cast import CAST
from tests.rules.duel.fights import ENGINE
from tests.rules.random_play import play_at_random


def test_no_random_duel_is_stuck_or_crashes_and_together_they_reach_nearly_every_event():
    seen = set().union(*(play_at_random(ENGINE, CAST, seed) for seed in range(30)))
    assert ENGINE.events.keys() - seen <= {"closed", "lock_tied"}
