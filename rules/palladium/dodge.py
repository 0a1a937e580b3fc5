"""The dodge: it costs an attack, and works against ranged weapons too."""

from events.palladium.actions import Dodge
from events.palladium.outcomes import AttackBorrowed
from events.rolls import Sum
from rules.palladium.attacks import require_attacks, spend_attack
from rules.palladium.attributes import pp_bonus
from rules.palladium.defense import defend, evades, require_first_blow
from rules.palladium.state import Fighter, Melee
from rules.play import Play
from rules.refusals import NotNow


def dodge(play: Play[Melee], action: Dodge) -> None:
    defender = play.state[action.actor]
    require_dodge(play.state, defender)
    if defender.attacks_left:
        spend_attack(play, defender.id)
    else:
        play.emit(AttackBorrowed(combatant=defender.id, attacks_borrowed=defender.attacks_borrowed + 1))
    roll = dodge_roll(play, defender)
    defend(play, "dodge", roll, enough=evades(roll, play.state.blow.total))


def require_dodge(state: Melee, defender: Fighter) -> None:
    """Option `borrow_dodges`: with no attacks left, the next round's will do, while they last."""
    require_first_blow(state, "dodge")
    if not state.options.borrow_dodges:
        require_attacks(defender, 1, "A dodge")
    elif not defender.attacks_left and defender.attacks_borrowed >= defender.sheet.attacks_per_round:
        raise NotNow("cannot_pay", f"A dodge costs an attack, and {defender.name} has spent the next round's too.")


def dodge_roll(play: Play[Melee], fighter: Fighter) -> Sum:
    sheet = fighter.sheet
    roll = play.roll(fighter.id, "dodge")
    return roll.plus(pp_bonus(sheet), "PP").plus(sheet.spd_bonus, "Spd").plus(sheet.bonuses.dodge, "skill")
