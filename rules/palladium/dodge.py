"""The dodge, which costs an attack, and the automatic dodge, which is free. Both work against ranged weapons too."""

from events.palladium.actions import AutoDodge, Dodge
from events.palladium.outcomes import AttackBorrowed, Defense, TurnGivenUp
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
        if play.state.options.dodge_loses_turn and play.state[defender.id].attacks_left:
            play.emit(TurnGivenUp(combatant=defender.id, turns_to_skip=defender.turns_to_skip + 1))
    else:
        play.emit(AttackBorrowed(combatant=defender.id, attacks_borrowed=defender.attacks_borrowed + 1))
    _evade(play, "dodge", dodge_roll(play, defender))


def require_dodge(state: Melee, defender: Fighter) -> None:
    """Option `borrow_dodges`: with no attacks left, the next round's will do, while they last."""
    require_first_blow(state, "dodge")
    if not state.options.borrow_dodges:
        require_attacks(defender, 1, "A dodge")
    elif not defender.attacks_left and defender.attacks_borrowed >= defender.sheet.attacks_per_round:
        raise NotNow("cannot_pay", f"A dodge costs an attack, and {defender.name} has spent the next round's too.")


def auto_dodge(play: Play[Melee], action: AutoDodge) -> None:
    """No bonus to ordinary dodges adds to it."""
    defender = play.state[action.actor]
    require_auto_dodge(play.state, defender)
    roll = play.roll(defender.id, "dodge").plus(pp_bonus(defender.sheet), "PP")
    _evade(play, "auto_dodge", roll.plus(defender.sheet.auto_dodge or 0, "skill"))


def require_auto_dodge(state: Melee, defender: Fighter) -> None:
    require_first_blow(state, "auto_dodge")
    if defender.sheet.auto_dodge is None:
        raise NotNow("against_the_rules", f"{defender.name} has no `auto_dodge` on their sheet: `dodge` instead.")


def _evade(play: Play[Melee], defense: Defense, roll: Sum) -> None:
    """Option `dodge_shots` counts for the automatic dodge too (ruling)."""
    blow = play.state.blow
    if blow.kind == "ranged":
        roll = roll.plus(play.state.options.dodge_shots, "shot")
    defend(play, defense, roll, enough=evades(roll, blow.total))


def dodge_roll(play: Play[Melee], fighter: Fighter) -> Sum:
    sheet = fighter.sheet
    roll = play.roll(fighter.id, "dodge")
    return roll.plus(pp_bonus(sheet), "PP").plus(sheet.spd_bonus, "Spd").plus(sheet.bonuses.dodge, "skill")
