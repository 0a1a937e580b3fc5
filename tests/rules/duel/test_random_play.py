import pytest

from rules.duel import SYSTEM
from rules.engine import Engine
from tests.rules.duel.cast import CAST
from tests.rules.random_play import play_at_random


class Checked(Engine):
    """Also checks, after every action, what must always hold in a duel."""

    def decide(self, state, action, dice, seq):
        decision = super().decide(state, action, dice, seq)
        after = decision.state
        for duelist in after.combatants.values():
            attackers = [attack.attacker for attack in duelist.incoming]
            owned = {weapon.id for weapon in duelist.sheet.weapons}
            assert len(set(attackers)) == len(attackers)
            assert duelist.active or not attackers
            assert all(duelist.id in after[other].in_range_of for other in duelist.in_range_of)
            assert {duelist.wielding, *duelist.dropped} <= owned | {None} and duelist.wielding not in duelist.dropped
            assert not duelist.disarmed or (duelist.dropped and not duelist.wielding)
            assert not duelist.hold_contested or after.holds_on(duelist.id)
        restrained = [id for hold in after.entanglements for id in (hold.holder, hold.held)]
        assert len(set(restrained)) == len(restrained)
        assert all(hold.held in after[hold.holder].in_range_of for hold in after.entanglements)
        assert after.waiting or bool(after.locks) == bool(after.prompts)
        return decision


@pytest.mark.slow
def test_no_random_duel_is_stuck_or_crashes_and_together_they_reach_nearly_every_event():
    engine = Checked(SYSTEM)
    seen = set().union(*(play_at_random(engine, CAST, seed) for seed in range(30)))
    assert {event.model_fields["type"].default for event in SYSTEM.reducers} - seen <= {"lock_tied", "healed"}
