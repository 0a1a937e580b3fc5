"""What follows, in a duel, from the GM's `leave` and `adjust`. `settle` then sees to the locks and the turn."""

from typing import Annotated

from pydantic import AfterValidator

from events.duel.events import Cover, Disarmed, Disengaged, WeaponReadied, WeaponRemoved
from events.model import Flag, Int
from events.sheets import WeaponId
from rules.common.fighters import find_weapon, set_status
from rules.duel.landing import lapse, lapse_if_down, lose_hold
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow

ADJUSTABLE = {
    "hp": Annotated[Int, AfterValidator(lambda hp: max(hp, 0))],
    "prone": Flag,
    "cover": Cover,
    "wielding": WeaponId | None,
    "disarmed": Flag,
}


def after_leave(play: Play[Duel], id: str) -> None:
    for duelist in play.state.combatants.values():
        for attack in duelist.incoming:
            if id in (duelist.id, attack.attacker):
                lapse(play, duelist.id, attack, "left")
    if play.state[id].in_range_of:
        play.emit(Disengaged(actor=id))


def after_adjust(play: Play[Duel], before: Duelist) -> None:
    now = play.state[before.id]
    _follow_hands(play, before, now)
    _follow_weapons(play, before)
    if now.prone and not before.prone:
        lose_hold(play, now.id)
    set_status(play, now.id, "active" if now.hp else "defeated")
    lapse_if_down(play, now.id)


def _follow_hands(play: Play[Duel], before: Duelist, now: Duelist) -> None:
    """Setting `wielding` puts a weapon in hand, even from the ground; `disarmed` drops one, or gives it back."""
    if now.wielding and now.wielding != before.wielding:
        _ready(play, now, find_weapon(now.sheet.weapons, now.wielding).id)
    elif now.disarmed and not before.disarmed:
        if not before.wielding:
            raise NotNow("no_effect", f"{now.name} wields no weapon, and so cannot be disarmed.")
        play.emit(Disarmed(combatant=now.id, weapon=before.wielding))
    elif before.disarmed and not now.disarmed:
        _ready(play, now, now.dropped[-1])


def _follow_weapons(play: Play[Duel], before: Duelist) -> None:
    """Whoever is left empty-handed by a new list of weapons wields the first that is not on the ground."""
    now = play.state[before.id]
    owned = [weapon.id for weapon in now.sheet.weapons]
    disarmed = now.disarmed and any(weapon in owned for weapon in now.dropped)
    removed = [weapon for weapon in (now.wielding, *now.dropped) if weapon and weapon not in owned]
    for weapon in removed:
        play.emit(WeaponRemoved(combatant=now.id, weapon=weapon, disarmed=disarmed))
    at_hand = [weapon for weapon in owned if weapon not in now.dropped]
    if at_hand and (now.wielding in removed or not (now.wielding or before.sheet.weapons)):
        _ready(play, now, at_hand[0])


def _ready(play: Play[Duel], duelist: Duelist, weapon: str) -> None:
    play.emit(WeaponReadied(combatant=duelist.id, weapon=weapon, recovered=weapon in duelist.dropped))
