"""The strike: a d20 that must reach 5, or 8 with a ranged weapon."""

from typing import Any

from events.formula import parse
from events.moves import SpecialMove
from events.palladium.actions import Simultaneous, Strike
from events.palladium.outcomes import Missed, Struck
from events.rolls import Sum
from rules.common.gate import require_target
from rules.common.moves import aimed, way_of_attacking
from rules.common.pools import pay, require_pools
from rules.palladium.attacks import pay_for_turn
from rules.palladium.attributes import pp_bonus
from rules.palladium.paired_weapons import drop_guard, other_weapon
from rules.palladium.state import Fighter, Melee
from rules.palladium.weapons import Arm, free_arm, means
from rules.play import Play
from rules.refusals import NotNow

MELEE_HITS_ON, RANGED_HITS_ON = 5, 8


def strike(play: Play[Melee], action: Strike) -> None:
    weapon, second = wielded(play.state, action)
    striker = play.state[action.actor]
    move = way_of_attacking(striker.sheet.moves, action.move, means(weapon))
    require_target(striker, play.state[action.target])
    require_pools(striker, weapon, second, move)
    pay_for_turn(play, striker.id, move)
    swing(play, striker.id, action.target, weapon, second, move)


def wielded(state: Melee, action: Strike | Simultaneous) -> tuple[Arm, Arm | None]:
    striker = state[action.actor]
    weapon = free_arm(state, striker, action.weapon)
    second = other_weapon(state, striker, weapon, action.second_weapon) if action.second_weapon else None
    if second and second.mega != weapon.mega:
        raise NotNow("against_the_rules", "Two weapons make one blow, so both must deal mega-damage, or neither.")
    return weapon, second


def swing(
    play: Play[Melee],
    actor: str,
    target: str,
    weapon: Arm,
    second: Arm | None,
    move: SpecialMove | None = None,
    *,
    returned: bool = False,
) -> None:
    """Two weapons make one roll, with the first one's WP, and are blunt only if both are."""
    striker = play.state[actor]
    pay(play, actor, weapon, second, move)
    roll = aimed(_strike_roll(play, striker, weapon), move)
    attack: dict[str, Any] = {
        "actor": actor,
        "target": target,
        "weapon": weapon.id,
        "second_weapon": second.id if second else None,
        "ranged": weapon.ranged,
        "returned": returned,
        "roll": roll,
        "move": move,
    }
    if _misses(roll, weapon):
        play.emit(Missed(**attack, fumble=roll.base == 1))
    else:
        play.emit(
            Struck(
                **attack,
                critical=roll.base >= striker.sheet.critical_on,
                blunt=weapon.blunt and (second is None or second.blunt),
                mega=weapon.mega,
                damage=parse(weapon.damage).text,
                second_damage=parse(second.damage).text if second else None,
                kept=play.set_aside(actor, "damage", parse(weapon.damage)),
                second_kept=play.set_aside(actor, "second_damage", parse(second.damage)) if second else None,
            )
        )
    if second:
        drop_guard(play, actor)


def _strike_roll(play: Play[Melee], striker: Fighter, weapon: Arm) -> Sum:
    """Only its WP adds to a ranged weapon (ruling)."""
    roll = play.roll(striker.id, "strike")
    if not weapon.ranged:
        roll = roll.plus(pp_bonus(striker.sheet), "PP").plus(striker.sheet.bonuses.strike, "skill")
    return roll.plus(weapon.wp_strike, "WP")


def _misses(roll: Sum, weapon: Arm) -> bool:
    if roll.base in (1, 20):
        return roll.base == 1
    return roll.total < (RANGED_HITS_ON if weapon.ranged else MELEE_HITS_ON)
