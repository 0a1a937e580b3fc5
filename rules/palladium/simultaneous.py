"""The simultaneous attack: striking back instead of defending. The first blow is settled, and then the return."""

from events.palladium.actions import Simultaneous
from events.palladium.outcomes import HitTaken
from rules.common.conditions import may_defend
from rules.common.gate import OUT_OF_REACH
from rules.common.pools import can_pay, require_pools
from rules.palladium.attacks import require_attacks, spend_attack
from rules.palladium.defense import require_first_blow
from rules.palladium.paired_weapons import other_weapon
from rules.palladium.parry import parry_cost, require_parry, roll_parry
from rules.palladium.state import Fighter, Melee
from rules.palladium.strike import swing, wielded
from rules.palladium.weapons import Arm, free_arms
from rules.play import Play
from rules.refusals import NotNow


def simultaneous(play: Play[Melee], action: Simultaneous) -> None:
    state, defender = play.state, play.state[action.actor]
    weapon, second = wielded(state, action)
    guard = other_weapon(state, defender, weapon, action.parry_with) if action.parry_with else None
    require_pools(defender, weapon, second)
    require_simultaneous(state, defender)
    if weapon not in returning_arms(state, defender):
        raise NotNow("against_the_rules", "Only a ranged weapon strikes back at a ranged attack: name one in `weapon`.")
    if guard:
        if not may_defend(defender, "parry"):
            raise NotNow("against_the_rules", f"A condition forbids {defender.name} to parry: leave out `parry_with`.")
        require_parry(state, defender)
        require_attacks(defender, 1 + parry_cost(defender), "Without hand to hand training, striking back and parrying")
    spend_attack(play, defender.id)
    swing(play, defender.id, state.blow.actor, weapon, second, returned=True)
    if guard:
        roll_parry(play, defender, guard)
    else:
        play.emit(HitTaken(actor=defender.id, at="defend", forced=False))


def require_simultaneous(state: Melee, defender: Fighter) -> None:
    require_first_blow(state, "simultaneous")
    if state[state.blow.actor].status in OUT_OF_REACH:
        raise NotNow("bad_target", "The striker is dead, and the dead cannot be targets: defend, or `take_hit`.")
    if not returning_arms(state, defender):
        needed = "ranged weapon" if state.blow.kind == "ranged" else "weapon or arm"
        raise NotNow("against_the_rules", f"{defender.name} has no free {needed} to strike back with.")
    require_attacks(defender, 1, "A simultaneous attack")


def returning_arms(state: Melee, defender: Fighter) -> list[Arm]:
    """Only a ranged weapon answers a ranged one (ruling)."""
    loaded = (arm for arm in free_arms(state, defender) if not arm.spends or can_pay(defender, arm))
    return [arm for arm in loaded if arm.ranged or state.blow.kind != "ranged"]
