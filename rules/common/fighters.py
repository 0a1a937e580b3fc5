"""Small things that happen to a combatant in any system."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from events.common import Entanglement, HoldEnded, StatusChanged
from events.model import unknown
from rules.play import Play
from rules.refusals import Malformed
from rules.state import S


class _Weapon(Protocol):
    @property
    def id(self) -> str: ...


W = TypeVar("W", bound=_Weapon)


def find_weapon(weapons: Sequence[W], id: str) -> W:
    for weapon in weapons:
        if weapon.id == id:
            return weapon
    raise Malformed("unknown_weapon", unknown("weapon", id, (weapon.id for weapon in weapons)))


def set_status(play: Play[S], id: str, status: str) -> None:
    """Those who have left stay gone, whatever happens to their tracks."""
    if play.state[id].status not in (status, "left"):
        play.emit(StatusChanged(combatant=id, status=status))
        if status != "active":
            for hold in play.state.entanglements:
                if id in (hold.holder, hold.held):
                    end_hold(play, hold)


def end_hold(play: Play[S], hold: Entanglement) -> None:
    play.emit(HoldEnded(holder=hold.holder, held=hold.held))
