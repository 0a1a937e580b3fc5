"""Which of its moves a Fudge bot plays. It has one attack a round, so seconds count only when they run out."""

from collections.abc import Iterator

from events.effects import Effect
from events.fudge.actions import Attack
from events.fudge.sheet import Weapon
from rules.common.moves import fits
from rules.common.pools import can_pay
from rules.common.worth import Option, Reckoner, Scales, best_first, chance, edge
from rules.fudge.attack import BARE_HANDS, means
from rules.fudge.effects import EXTRAS
from rules.fudge.state import FudgeCombatant, FudgeState

PIP = 0.2
USUAL_DEGREE = 2


def _felt(target: FudgeCombatant, damage: float, effect: Effect) -> float:
    return max(damage - target.sheet.armor * effect.armor, 0)


SCALES = Scales(EXTRAS, lambda combatant: (combatant.body, combatant.sheet.body), PIP, _felt)


def with_moves(state: FudgeState, actor: FudgeCombatant, foe: FudgeCombatant, best: Weapon) -> list[Option]:
    """Best first, each with how much better it is than the plain attack with `best`, if that is still to come."""

    def lands(weapon: Weapon, modifier: int = 0) -> float:
        lead = actor.sheet.skill(weapon.skill_name) - actor.sheet.skill(best.skill_name)
        return chance(0.5 + PIP * (lead + modifier + edge(actor, "attack")))

    plain = lands(best) * max(USUAL_DEGREE + best.damage - foe.sheet.armor, 0.5)
    reckoner, has_attacked = Reckoner(SCALES, state, actor, plain), "attack" in actor.done

    def options() -> Iterator[Option]:
        for move in actor.sheet.moves:
            for weapon in (*actor.sheet.weapons, BARE_HANDS):
                if move.attack and weapon.ready and fits(move, means(weapon)) and can_pay(actor, weapon):
                    degree = USUAL_DEGREE + move.attack.modifier / 2
                    blow = reckoner.blow(move, foe, degree, weapon.damage - foe.sheet.armor)
                    wielded = None if weapon is BARE_HANDS else weapon.id
                    attack = Attack(actor=actor.id, target=foe.id, weapon=wielded, move=move.id)
                    yield lands(weapon, move.attack.modifier) * blow, attack
        yield from ((worth, use) for worth, _, use in reckoner.uses(actor.sheet.moves))

    return best_first((worth - plain * (not has_attacked), deed) for worth, deed in options() if worth > 0)
