"""Locks: both roll, and the higher roll is dealt as damage. Several are fought one at a time."""

from events.common import Lock
from events.duel.actions import RollLock
from events.duel.events import LockEnded, LockRolled, LockTied
from events.rolls import Sum
from rules.duel.landing import hurt, lapse_if_down
from rules.duel.state import Duel
from rules.play import Play, Question

TIES_THAT_END_A_LOCK = 3


def roll_lock(play: Play[Duel], action: RollLock) -> None:
    play.emit(LockRolled(actor=action.actor, roll=play.roll(action.actor, "lock")))


def fight_locks(play: Play[Duel]) -> None:
    """Settles the first lock if both have rolled, ends those that have lost a fighter, and asks for what is missing."""
    if len(play.state.lock_rolls) == 2:
        _compare(play, play.state.locks[0])
    for lock in play.state.locks:
        if not (play.state[lock.attacker].active and play.state[lock.defender].active):
            _end(play, lock)
    locked = [id for lock in play.state.locks[:1] for id in (lock.attacker, lock.defender)]
    play.ask(*(Question(id, "lock", ("roll_lock",)) for id in locked if id not in play.state.lock_rolls))


def _compare(play: Play[Duel], lock: Lock) -> None:
    rolls = play.state.lock_rolls
    loser, winner = sorted(rolls, key=lambda id: rolls[id])
    if rolls[winner] > rolls[loser]:
        _end(play, lock, winner)
        hurt(play, loser, Sum.of(max(rolls[winner], 0)), by=winner)
        lapse_if_down(play, loser)
        return
    play.emit(LockTied(attacker=lock.attacker, defender=lock.defender, ties=lock.ties + 1))
    if lock.ties + 1 == TIES_THAT_END_A_LOCK:
        _end(play, lock)


def _end(play: Play[Duel], lock: Lock, winner: str | None = None) -> None:
    play.emit(LockEnded(attacker=lock.attacker, defender=lock.defender, winner=winner))
