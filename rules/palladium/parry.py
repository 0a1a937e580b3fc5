"""The parry: free with hand to hand training, and good on a tie."""

from events.palladium.actions import Parry
from rules.palladium.attacks import require_attacks, spend_attack
from rules.palladium.attributes import pp_bonus
from rules.palladium.defense import defend, evades, require_melee_blow
from rules.palladium.state import Fighter, Melee
from rules.palladium.weapons import Arm, free_arm, free_arms, is_melee_weapon
from rules.play import Play
from rules.refusals import NotNow


def parry(play: Play[Melee], action: Parry) -> None:
    state, defender = play.state, play.state[action.actor]
    if state.blow.returned and not action.weapon:
        weapon = parrying_arms(state, defender)[0]
    else:
        weapon = free_arm(state, defender, action.weapon)
    require_parry(state, defender)
    if weapon.ranged:
        raise NotNow("against_the_rules", "A ranged weapon cannot parry: use a melee weapon.")
    if weapon not in parrying_arms(state, defender):
        raise NotNow(
            "against_the_rules", f"The {weapon.id} has just struck: parry the return blow with another weapon."
        )
    roll_parry(play, defender, weapon)


def require_parry(state: Melee, defender: Fighter) -> None:
    require_melee_blow(state, "parry")
    if defender.off_guard:
        detail = f"{defender.name} struck with two weapons, and cannot parry until their next turn or the next round."
        raise NotNow("against_the_rules", detail)
    if not parrying_arms(state, defender):
        raise NotNow("against_the_rules", f"{defender.name} has nothing free to parry with.")
    require_attacks(defender, parry_cost(defender), "Without hand to hand training, a parry")


def parry_cost(defender: Fighter) -> int:
    return 0 if defender.sheet.hand_to_hand else 1


def parrying_arms(state: Melee, defender: Fighter) -> list[Arm]:
    """A return blow can be parried only with paired weapons, by the one that did not strike."""
    arms, blow = free_arms(state, defender), state.blow
    if not blow.returned:
        return [arm for arm in arms if not arm.ranged]
    if not (defender.sheet.paired_weapons and blow.target_weapon):
        return []
    return [arm for arm in arms if is_melee_weapon(arm) and arm.id != blow.target_weapon]


def roll_parry(play: Play[Melee], defender: Fighter, weapon: Arm) -> None:
    if parry_cost(defender):
        spend_attack(play, defender.id)
    sheet = defender.sheet
    roll = play.roll(defender.id, "parry")
    roll = roll.plus(pp_bonus(sheet), "PP").plus(sheet.bonuses.parry, "skill").plus(weapon.wp_parry, "WP")
    defend(play, "parry", roll, enough=evades(roll, play.state.blow.total), weapon=weapon.id)
