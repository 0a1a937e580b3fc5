"""What follows at once from a GM's `adjust`. The turn and any prompt follow when the fight is next settled."""

from collections.abc import Collection

from events.common import Adjusted
from events.model import Count, Int
from events.palladium.outcomes import ArmorChanged, BodyChanged
from rules.common.fighters import end_hold
from rules.palladium.damage import update_status
from rules.palladium.entangle import can_be_held
from rules.palladium.state import Fighter, Melee
from rules.play import Play
from rules.refusals import Malformed

ADJUSTABLE = {
    "hp": Int,
    "sdc": Count,
    "armor_sdc": Count,
    "mdc": Int,
    "armor_mdc": Count,
    "attacks_left": Count,
    "attacks_borrowed": Count,
}
_ARMOR, _BODY = ("armor_sdc", "armor_mdc"), ("hp", "mdc")
_NO_SUCH_TRACK = {
    "armor_sdc": "wears no armor with SDC: set `armor`, with its `ar` and `sdc`",
    "armor_mdc": "wears no mega-damage armor: set `armor`, with its `mdc`",
    "mdc": "has no mega-damage body: first set `mdc` on the `sheet`",
    "hp": "has no hit points: adjust `mdc`, or first set `hp` on the `sheet`",
}


def after_adjust(play: Play[Melee], before: Fighter) -> None:
    adjusted = play.events[-1]
    assert isinstance(adjusted, Adjusted)
    _fit_tracks(play, before, adjusted.tracks)
    update_status(play, before.id)
    for hold in play.state.holds_on(before.id):
        if not can_be_held(play.state[before.id], hold.weapon):
            end_hold(play, hold)


def _fit_tracks(play: Play[Melee], before: Fighter, named: Collection[str]) -> None:
    """A track that the sheet gains is full, and so is a suit with a new SDC or MDC, unless it is named too (ruling)."""
    fighter = play.state[before.id]
    was, whole = Fighter.fresh(before.sheet), Fighter.fresh(fighter.sheet)
    for track, why in _NO_SUCH_TRACK.items():
        if track in named and getattr(whole, track) is None:
            raise Malformed.of([(track, f"{fighter.name} {why}.")])
    armor = [track for track in _ARMOR if track not in named and getattr(was, track) != getattr(whole, track)]
    body = [track for track in _BODY if (getattr(fighter, track) is None) != (getattr(whole, track) is None)]
    fitted = fighter.but(**{track: getattr(whole, track) for track in armor + body})
    if armor:
        play.emit(ArmorChanged(combatant=fighter.id, armor_sdc=fitted.armor_sdc, armor_mdc=fitted.armor_mdc))
    if body:
        play.emit(BodyChanged(combatant=fighter.id, hp=fitted.hp, mdc=fitted.mdc))
