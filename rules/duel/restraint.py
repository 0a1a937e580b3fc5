"""Restraints: who may be in one, and escaping."""

from events.duel.actions import Escape
from events.duel.events import EscapeTried, HoldContested
from events.rolls import Sum
from rules.common.fighters import end_hold
from rules.duel.conditions import still_standing
from rules.duel.landing import land_all
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow


def require_can_restrain(state: Duel, actor: Duelist, target: Duelist) -> None:
    rule = "A fighter is in one restraint at most"
    if state.hold_by(actor.id):
        raise NotNow("against_the_rules", f"{rule}, and {actor.name} holds someone already: `release` first.")
    if state.holds_on(target.id):
        raise NotNow("bad_target", f"{rule}, and {target.name} is held already.")


def contest_hold(play: Play[Duel], attacker: str, targets: tuple[str, ...]) -> None:
    """Any attack by the holder on the held, hit or miss, makes the next escape a contest."""
    hold = play.state.hold_by(attacker)
    if hold and hold.held in targets and not play.state[hold.held].hold_contested:
        play.emit(HoldContested(holder=attacker, held=hold.held))


def escape(play: Play[Duel], action: Escape) -> None:
    actor = play.state[action.actor]
    if not (holds := play.state.holds_on(actor.id)):
        raise NotNow("no_effect", f"{actor.name} is not restrained, so there is nothing to escape.")
    land_all(play, actor.id)
    if not (still_standing(play, actor.id) and play.state.holds_on(actor.id)):  # A push may have freed them.
        return
    hold, contested = holds[0], actor.hold_contested
    roll = play.roll(actor.id, "escape")
    against = play.roll(hold.holder, "hold") if contested else Sum.of(hold.score)
    free = roll.total >= against.total
    play.emit(
        EscapeTried(actor=actor.id, holder=hold.holder, roll=roll, against=against, contested=contested, escaped=free)
    )
    if free:
        end_hold(play, hold)
