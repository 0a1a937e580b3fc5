"""Small things that happen to a combatant in any system."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from events.actions import Deed
from events.common import Entanglement, HoldEnded, OrderSet, StatusChanged
from events.model import unknown
from rules.common.gate import OUT_OF_REACH
from rules.play import Play
from rules.refusals import Malformed, NotNow
from rules.state import C, S, State


class _Weapon(Protocol):
    @property
    def id(self) -> str: ...


W = TypeVar("W", bound=_Weapon)


def find_weapon(weapons: Sequence[W], id: str) -> W:
    for weapon in weapons:
        if weapon.id == id:
            return weapon
    raise Malformed("unknown_weapon", unknown("weapon", id, (weapon.id for weapon in weapons)))


def targets_for(state: State[C], actor: C) -> list[C]:
    """All whom the actor may aim at: foes before friends and, of each, the active first."""
    others = (other for other in state.combatants.values() if other.id != actor.id and other.status not in OUT_OF_REACH)
    return sorted(others, key=lambda other: (other.side == actor.side, not other.active))


def set_status(play: Play[S], id: str, status: str) -> None:
    """Those who have left stay gone, whatever happens to their tracks."""
    if play.state[id].status not in (status, "left"):
        play.emit(StatusChanged(combatant=id, status=status))
        if status != "active":
            for hold in play.state.entanglements:
                if id in (hold.holder, hold.held):
                    end_hold(play, hold)


def go_last(play: Play[S], *ids: str) -> None:
    """Newcomers, or someone revived who rolled no initiative."""
    state = play.state
    if state.status == "active" and (late := [id for id in ids if state[id].active and id not in state.order]):
        play.emit(OrderSet(order=(*state.order, *late)))


def end_hold(play: Play[S], hold: Entanglement) -> None:
    play.emit(HoldEnded(holder=hold.holder, held=hold.held))


def release(play: Play[S], action: Deed) -> None:
    """The decider for letting go. It costs nothing."""
    if not (hold := play.state.hold_by(action.actor)):
        raise NotNow("no_effect", f"{play.state[action.actor].name} holds nobody, so there is nobody to release.")
    end_hold(play, hold)
