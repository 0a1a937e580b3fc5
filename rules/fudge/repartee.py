"""Repartee: an opposed roll whose damage is for the GM to interpret."""

from events.fudge.actions import Repartee
from events.fudge.events import ReparteeTraded
from events.rolls import Sum
from rules.common.gate import require_target
from rules.fudge.checks import skill_check
from rules.fudge.seconds import spend
from rules.fudge.state import FudgePlay, FudgeState
from rules.refusals import NotNow


def repartee(play: FudgePlay, action: Repartee) -> None:
    actor, target = play.state[action.actor], play.state[action.target]
    require_target(actor, target, active=True)
    _check_helpers(play.state, action)
    spend(play, action)
    roll = skill_check(play, actor.id, "repartee", "repartee").plus(len(action.helpers), "help")
    retort = skill_check(play, target.id, "repartee", "repartee")
    degree = roll.total - retort.total
    force = Sum.of(degree).plus(action.knowledge, "knowledge").plus(actor.sheet.communication, "Communication")
    guard = Sum.of(target.sheet.mettle).plus(action.armor, "knowledge")
    won = degree > 0
    play.emit(
        ReparteeTraded(
            actor=actor.id,
            target=target.id,
            intention=action.intention,
            helpers=action.helpers,
            roll=roll,
            retort=retort,
            degree=degree,
            force=force if won else None,
            guard=guard if won else None,
            damage=max(force.total - guard.total, 0) if won else 0,
        )
    )


def _check_helpers(state: FudgeState, action: Repartee) -> None:
    for id in action.helpers:
        if id in (action.actor, action.target) or not state[id].active:
            rule = "a helper is active, and is neither the attacker nor the target"
            raise NotNow("against_the_rules", f"{state[id].name} cannot help: {rule}.")
