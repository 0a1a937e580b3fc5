"""What follows at once from a GM's `adjust`. The turn and any prompt follow when the fight is next settled."""

from events.common import Adjusted
from events.model import Count, Int
from events.palladium.outcomes import ArmorChanged
from rules.common.fighters import end_hold
from rules.palladium.damage import update_status
from rules.palladium.entangle import can_be_held
from rules.palladium.state import Fighter, Melee
from rules.play import Play
from rules.refusals import Malformed

ADJUSTABLE = {"hp": Int, "sdc": Count, "armor_sdc": Count, "attacks_left": Count, "attacks_borrowed": Count}


def after_adjust(play: Play[Melee], before: Fighter) -> None:
    _fit_armor(play, before)
    update_status(play, before.id)
    for hold in play.state.holds_on(before.id):
        if not can_be_held(play.state[before.id], hold.weapon):
            end_hold(play, hold)


def _fit_armor(play: Play[Melee], before: Fighter) -> None:
    """Armor with a new SDC on the sheet is a new suit, and is whole unless `armor_sdc` is given with it (ruling)."""
    fighter, adjusted = play.state[before.id], play.events[-1]
    assert isinstance(adjusted, Adjusted)
    was, now = (each.sheet.armor.sdc if each.sheet.armor else None for each in (before, fighter))
    if "armor_sdc" not in adjusted.tracks:
        if now != was:
            play.emit(ArmorChanged(combatant=fighter.id, armor_sdc=now))
    elif now is None:
        raise Malformed.of([("armor_sdc", f"{fighter.name} wears no armor: set `armor`, with its `ar` and `sdc`.")])
