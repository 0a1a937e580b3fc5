"""The simplest flow of play: initiative once, then one action each, round after round."""

from collections.abc import Callable, Iterable

from events.actions import Deed
from events.common import Passed, RoundOpened
from rules.common import durations
from rules.common.turns import following, give_turn, roll_initiative
from rules.play import Play
from rules.state import AnyState, S


def start(play: Play[S]) -> None:
    """The system needs the purpose `initiative`."""
    roll_initiative(play)
    play.emit(RoundOpened(round=1))


def settle(play: Play[S]) -> None:
    """The turn never rests with someone who cannot act."""
    if not (play.state.turn and play.state[play.state.turn].active):
        end_turn(play)


def end_turn(play: Play[S], *, pending: Callable[[S], bool] = lambda state: False) -> None:
    """For a decider to call last. After the last in the order, the round ends and the next opens.

    If conditions have taken everyone's turns for good and nothing is `pending`, that round waits for the GM.
    """
    if turn := play.state.turn:
        durations.end_turn(play, turn)
        later, _ = following(play.state, turn)
        if to := _first_active(play.state, later):
            give_turn(play, to)
            return
        _next_round(play)
    goes_on = any(map(durations.will_have_a_turn, play.state.combatants.values())) or pending(play.state)
    give_turn(play, _first_active(play.state, play.state.order) if goes_on else None)


def _next_round(play: Play[S]) -> None:
    """Only while someone is standing, before the round's end and after it."""
    if _first_active(play.state, play.state.order):
        durations.end_round(play)
    if _first_active(play.state, play.state.order):
        play.emit(RoundOpened(round=play.state.round + 1))


def _first_active(state: AnyState, ids: Iterable[str]) -> str | None:
    for id in ids:
        if state.combatants[id].active:
            return id
    return None


def lose_turn(play: Play[S], id: str) -> None:
    """For `Extras`."""
    end_turn(play)


def pass_turn(play: Play[S], action: Deed) -> None:
    """The decider for `Pass`."""
    play.emit(Passed(actor=action.actor))
    end_turn(play)
