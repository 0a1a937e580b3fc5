"""Range, which is kept between each pair, and the steps that change it."""

from events.duel.actions import StepIn, StepOut
from events.duel.events import Disengaged, RangeChanged
from rules.common.fighters import end_hold
from rules.common.gate import require_target
from rules.duel.conditions import require_mobile, still_may
from rules.duel.landing import land_all, lose_hold
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow


def step_in(play: Play[Duel], action: StepIn) -> None:
    require_can_close(play.state, play.state[action.actor], play.state[action.target])
    land_all(play, action.actor)
    if still_may(play, action.actor, "move"):
        close_with(play, action.actor, action.target)


def step_out(play: Play[Duel], action: StepOut) -> None:
    actor = play.state[action.actor]
    require_mobile(play.state, actor)
    if not actor.in_range_of:
        raise NotNow("no_effect", f"{actor.name} is already out of everyone's range.")
    land_all(play, actor.id)
    if still_may(play, actor.id, "move"):
        play.emit(Disengaged(actor=actor.id))
        lose_hold(play, actor.id)


def close_with(play: Play[Duel], id: str, other: str) -> None:
    play.emit(RangeChanged(actor=id, other=other, in_range=True))


def part_from(play: Play[Duel], id: str, other: str) -> None:
    if other in play.state[id].in_range_of:
        play.emit(RangeChanged(actor=id, other=other, in_range=False))
        if (hold := play.state.hold_by(id)) and hold.held == other:
            end_hold(play, hold)


def require_in_range(actor: Duelist, target: Duelist) -> None:
    require_target(actor, target)
    if target.id not in actor.in_range_of:
        raise NotNow(
            "bad_target",
            f"Melee needs range, and {target.name} is out of {actor.name}'s: close with `step_in` or `enter_strike`.",
        )


def require_can_close(state: Duel, actor: Duelist, target: Duelist) -> None:
    require_mobile(state, actor)
    require_target(actor, target)
    if target.id in actor.in_range_of:
        raise NotNow(
            "bad_target",
            f"{actor.name} is already in range of {target.name}, so there is nothing to close: `attack` or `block`.",
        )
