"""The simplest flow of play: initiative once, then one action each, round after round."""

from events.actions import Deed
from events.common import Passed, RoundOpened
from rules.common.turns import following, give_turn, roll_initiative
from rules.play import Play
from rules.state import S


def start(play: Play[S]) -> None:
    """The system needs the purpose `initiative`."""
    roll_initiative(play)
    play.emit(RoundOpened(round=1))


def settle(play: Play[S]) -> None:
    """The turn never rests with someone who cannot act."""
    if not (play.state.turn and play.state[play.state.turn].active):
        end_turn(play)


def end_turn(play: Play[S]) -> None:
    """For a decider to call last. After the last in the order, the next round opens."""
    state = play.state
    later, earlier = ([id for id in ids if state[id].active] for ids in following(state, state.turn))
    if earlier and not later:
        play.emit(RoundOpened(round=state.round + 1))
    give_turn(play, next(iter(later + earlier), None))


def pass_turn(play: Play[S], action: Deed) -> None:
    """The decider for `Pass`."""
    play.emit(Passed(actor=action.actor))
    end_turn(play)
