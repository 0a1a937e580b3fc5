"""The first in the order holds the initiative until a higher attack wins it away. Keeping it earns a press."""

from events.common import OrderSet
from events.fudge.actions import Press
from events.fudge.events import InitiativeKept, InitiativeTaken, Pressed
from events.fudge.ladder import POOR
from events.rolls import Sum
from rules.common.gate import require_target
from rules.common.turns import roll_initiative
from rules.fudge.checks import check
from rules.fudge.state import FudgePlay, FudgeState
from rules.refusals import NotNow


def roll_quickness(play: FudgePlay) -> None:
    def with_quickness(id: str, roll: Sum) -> Sum:
        return check(roll, play.state[id], play.state[id].sheet.quickness, "Quickness")

    roll_initiative(play, with_quickness)


def contest(play: FudgePlay, ended: FudgeState) -> None:
    """Settles who holds the initiative after the attacks of the round that has `ended`."""
    if play.order_given:  # Nobody has kept it, so nobody may press (ruling).
        return
    active = [id for id in ended.order if ended[id].active]
    if challenger := _challenger(ended, active):
        _take(play, challenger, by_attack=True)
    elif ended[ended.order[0]].active:
        play.emit(InitiativeKept(combatant=ended.order[0]))
    elif active:
        _take(play, active[0], by_attack=False)


def press(play: FudgePlay, action: Press) -> None:
    actor = play.state[action.actor]
    require_target(actor, play.state[action.target])
    if play.state.may_press != actor.id:
        rule = "Only someone who kept the initiative at the end of the last round may press, and only once."
        raise NotNow("against_the_rules", f"{actor.name} cannot press now. {rule}")
    play.emit(Pressed(actor=actor.id, target=action.target, paces=1))


def _challenger(state: FudgeState, active: list[str]) -> str | None:
    held = state[state.order[0]].attack_result
    best, to_beat = None, POOR if held is None else held
    for id in active:
        if (result := state[id].attack_result) is not None and result > to_beat:
            best, to_beat = id, result
    return best


def _take(play: FudgePlay, holder: str, *, by_attack: bool) -> None:
    play.emit(InitiativeTaken(combatant=holder, by_attack=by_attack))
    play.emit(OrderSet(order=(holder, *(id for id in play.state.order if id != holder))))
