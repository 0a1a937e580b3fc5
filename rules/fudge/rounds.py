"""Turns go once down the order. Then come bleeding, fatigue, the initiative, and new seconds."""

from collections.abc import Iterable

from events.actions import NextRound, Pass
from events.common import Passed, RoundOpened
from events.fudge.events import Refilled
from rules.common import durations
from rules.common.turns import following, give_turn, require_round_over
from rules.fudge import defense, fatigue, initiative, wounds
from rules.fudge.state import SECONDS_A_ROUND, FudgeCombatant, FudgePlay


def start(play: FudgePlay) -> None:
    initiative.roll_quickness(play)
    _open_round(play)


def next_round(play: FudgePlay, action: NextRound) -> None:
    require_round_over(play.state, action)
    durations.end_turn(play, play.state.turn)
    wounds.bleed(play)
    fatigue.roll_fatigue(play)
    durations.end_round(play)
    ended = play.state
    play.emit(Refilled(seconds=SECONDS_A_ROUND))
    initiative.contest(play, ended)
    _open_round(play)


def pass_turn(play: FudgePlay, action: Pass) -> None:
    play.emit(Passed(actor=action.actor))
    end_turn(play)


def settle(play: FudgePlay) -> None:
    if play.state.attack:
        defense.ask_or_resolve(play, play.state.attack)
    if not play.state.prompts and play.state.turn and not _can_act(play.state[play.state.turn]):
        end_turn(play)


def admit_latecomer(play: FudgePlay, id: str) -> None:
    """They go last, so if the round had run out, the turn is theirs."""
    if play.state.status == "active" and play.state.turn is None:
        _turn_to_first_of(play, [id])


def _open_round(play: FudgePlay) -> None:
    play.emit(RoundOpened(round=play.state.round + 1))
    _turn_to_first_of(play, play.state.order)


def end_turn(play: FudgePlay) -> None:
    durations.end_turn(play, play.state.turn)
    still_to_come, _ = following(play.state, play.state.turn)
    _turn_to_first_of(play, still_to_come)


def _turn_to_first_of(play: FudgePlay, ids: Iterable[str]) -> None:
    give_turn(play, next((id for id in ids if _can_act(play.state[id])), None))


def _can_act(combatant: FudgeCombatant) -> bool:
    return combatant.active and combatant.seconds_left > 0
