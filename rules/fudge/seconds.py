"""Six seconds a round pay for a combatant's turn and for their defenses."""

from events.actions import Deed
from events.fudge.actions import Draw, Move, Other
from events.fudge.events import Drawn, Moved, Spent
from rules.common.fighters import find_weapon
from rules.fudge.state import FudgePlay
from rules.refusals import NotNow

YARDS_A_SECOND = 5
ONCE_A_ROUND = ("attack", "dodge", "heal", "repartee", "presence")


def spend(play: FudgePlay, deed: Deed, seconds: int = 1) -> None:
    actor = play.state[deed.actor]
    if deed.type in ONCE_A_ROUND and deed.type in actor.done:
        raise NotNow("against_the_rules", f"`{deed.type}` is allowed once a round, and {actor.name} has had theirs.")
    if seconds > actor.seconds_left:
        detail = f"This `{deed.type}` takes {seconds} seconds, and {actor.name} has {actor.seconds_left} left."
        raise NotNow("cannot_pay", f"{detail} Do less of it now, and the rest in the next round.")
    play.emit(Spent(actor=actor.id, seconds=seconds, on=deed.type))


def move(play: FudgePlay, action: Move) -> None:
    spend(play, action, -(-action.yards // YARDS_A_SECOND))
    play.emit(Moved(actor=action.actor, yards=action.yards))


def draw(play: FudgePlay, action: Draw) -> None:
    actor = play.state[action.actor]
    if find_weapon(actor.sheet.weapons, action.weapon).ready:
        raise NotNow("no_effect", f"{actor.name}'s {action.weapon} is ready already, and needs no `draw`.")
    spend(play, action)
    play.emit(Drawn(actor=actor.id, weapon=action.weapon))


def other(play: FudgePlay, action: Other) -> None:
    spend(play, action, action.seconds)
