"""Paired weapons: two different melee weapons, of which the second either strikes or parries."""

from events.palladium.outcomes import GuardChanged
from rules.palladium.state import Fighter, Melee
from rules.palladium.weapons import Arm, free_arm, is_melee_weapon
from rules.play import Play
from rules.refusals import NotNow


def other_weapon(state: Melee, fighter: Fighter, first: Arm, id: str) -> Arm:
    other = free_arm(state, fighter, id)
    if not fighter.sheet.paired_weapons:
        raise NotNow("against_the_rules", f"{fighter.name} lacks `paired_weapons`, and uses one weapon at a time.")
    if not (is_melee_weapon(first) and is_melee_weapon(other)) or first.id == other.id:
        raise NotNow("against_the_rules", "Paired weapons are two different melee weapons: name both.")
    return other


def drop_guard(play: Play[Melee], id: str) -> None:
    """Whoever strikes with both cannot parry, until their next turn begins or the round ends (ruling)."""
    play.emit(GuardChanged(combatant=id, off_guard=True))


def regain_guard(play: Play[Melee], id: str) -> None:
    if play.state[id].off_guard:
        play.emit(GuardChanged(combatant=id, off_guard=False))
