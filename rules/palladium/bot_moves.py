"""Which of its moves a Palladium bot plays: the one that is worth most for each attack that it costs."""

from collections.abc import Iterator

from events.actions import Deed
from events.conditions import DEFENSES
from events.effects import Effect
from events.palladium.actions import Strike
from rules.common.moves import fits
from rules.common.pools import can_pay
from rules.common.worth import Option, Reckoner, Scales, best_first, chance, edge
from rules.palladium.attributes import ps_bonus
from rules.palladium.choices import force
from rules.palladium.effects import EXTRAS
from rules.palladium.losses import MEGA
from rules.palladium.state import Fighter, Melee
from rules.palladium.weapons import Arm, means

PIP = 0.05
LANDS, LANDS_UNMET = 0.5, 0.8


def _in_ordinary_damage(fighter: Fighter) -> tuple[int, int]:
    (left, whole), scale = fighter.vitality, 1 if fighter.mdc is None else MEGA
    return left * scale, whole * scale


def _felt(target: Fighter, damage: float, effect: Effect) -> float:
    if effect.mega:
        return damage * MEGA
    proof = target.mdc is not None or (effect.armor and target.armor_mdc)
    return 0 if proof and damage < MEGA else damage


SCALES = Scales(EXTRAS, _in_ordinary_damage, PIP, _felt)


def with_moves(state: Melee, fighter: Fighter, foe: Fighter, arms: list[Arm]) -> list[Deed]:
    arms = [arm for arm in arms if can_pay(fighter, arm)]
    lands = (LANDS_UNMET if foe.forbidding(DEFENSES) else LANDS) + PIP * edge(fighter, "strike")

    def bonus(arm: Arm) -> int:
        return 0 if arm.ranged or arm.mega else ps_bonus(fighter.sheet) + fighter.sheet.bonuses.damage

    plain = [(chance(lands) * (force(arm) + bonus(arm)), arm) for arm in arms[:1]]
    reckoner = Reckoner(SCALES, state, fighter, plain[0][0] if plain else 1)

    def options() -> Iterator[Option]:
        yield from ((worth, Strike(actor=fighter.id, target=foe.id, weapon=arm.id)) for worth, arm in plain)
        for move in fighter.sheet.moves:
            if move.attack and (arm := next((arm for arm in arms if fits(move, means(arm))), None)):
                worth = chance(lands + PIP * move.attack.modifier) * reckoner.blow(move, foe, force(arm), bonus(arm))
                yield worth / move.cost, Strike(actor=fighter.id, target=foe.id, weapon=arm.id, move=move.id)
        yield from ((worth / move.cost, use) for worth, move, use in reckoner.uses(fighter.sheet.moves))

    return [deed for worth, deed in best_first(options()) if worth > 0]
