"""The order of play: initiative once, then one action each, round and round."""

from collections.abc import Callable
from typing import Any

from events.actions import Pass
from events.common import Passed, RoundOpened
from events.duel.actions import Offense
from events.duel.events import AllEngaged, TurnSpent
from rules.common import round_robin
from rules.common.pools import require_pools
from rules.common.turns import roll_initiative
from rules.duel.blows import weapon_for
from rules.duel.landing import land_all, lapse_if_down
from rules.duel.locks import fight_locks
from rules.duel.state import Duel
from rules.play import Play

Decider = Callable[[Play[Duel], Any], None]


def start(play: Play[Duel]) -> None:
    roll_initiative(play)
    if not play.state.options.start_apart:
        play.emit(AllEngaged())
    play.emit(RoundOpened(round=1))


def whole_turn(decider: Decider) -> Decider:
    """Makes an action spend the turn. If it ends in a lock, the turn passes when the last lock does."""

    def decide(play: Play[Duel], action: Any) -> None:
        actor = play.state[action.actor]
        if actor.pools and isinstance(action, Offense):
            require_pools(actor, weapon_for(actor, action))
        decider(play, action)
        play.emit(TurnSpent(actor=action.actor))
        if not play.state.locks:
            _pass_turn(play)

    return decide


def settle(play: Play[Duel]) -> None:
    if play.state.locks:
        fight_locks(play)
        if not play.state.locks:
            _pass_turn(play)
    elif not (play.state.turn and play.state[play.state.turn].active):
        _pass_turn(play)


def pending(state: Duel) -> bool:
    return any(duelist.incoming for duelist in state.combatants.values())


def do_nothing(play: Play[Duel], action: Pass) -> None:
    play.emit(Passed(actor=action.actor))
    land_all(play, action.actor)


def lose_turn(play: Play[Duel], id: str) -> None:
    land_all(play, id)
    _pass_turn(play)


def _pass_turn(play: Play[Duel]) -> None:
    if play.state.turn:
        lapse_if_down(play, play.state.turn)
    round_robin.end_turn(play, pending=pending)
