"""A presence attack: one roll against the Mettle of each target, foe or friend."""

from events.fudge.actions import Presence
from events.fudge.events import Effect, PresenceFelt, PresenceRolled
from rules.common.gate import require_target
from rules.fudge.checks import check, skill_check
from rules.fudge.seconds import spend
from rules.fudge.state import FudgePlay

ON_FOES: tuple[Effect, ...] = ("impressed", "hesitant", "awed", "cowed")


def presence(play: FudgePlay, action: Presence) -> None:
    actor, targets = play.state[action.actor], [play.state[id] for id in action.targets]
    for target in targets:
        require_target(actor, target, active=True)
    spend(play, action)
    roll = skill_check(play, actor.id, "presence", "presence")
    play.emit(PresenceRolled(actor=actor.id, roll=roll))
    for target in targets:
        mettle = check(play.roll(target.id, "mettle"), target, target.sheet.mettle, "Mettle")
        degree = roll.total - mettle.total
        effect = _effect(degree, friend=target.side == actor.side)
        play.emit(PresenceFelt(actor=actor.id, target=target.id, roll=mettle, degree=degree, effect=effect))


def _effect(degree: int, *, friend: bool) -> Effect:
    if degree <= 0:
        return "none"
    return "respect" if friend else ON_FOES[min(degree, len(ON_FOES)) - 1]
