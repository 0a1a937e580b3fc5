"""What a fighter might do now, with the best of each type first. The deciders have the last word."""

from collections.abc import Iterator
from functools import lru_cache

from events.actions import Deed, Pass
from events.formula import parse
from events.palladium import actions as a
from rules.common.fighters import targets_for
from rules.common.moves import attacks_with, uses
from rules.palladium.losses import MEGA
from rules.palladium.parry import parrying_arms
from rules.palladium.simultaneous import returning_arms
from rules.palladium.state import Fighter, Melee
from rules.palladium.weapons import Arm, free_arms, is_melee_weapon, means


def candidates(state: Melee, id: str) -> Iterator[Deed]:
    prompt = state.prompt_for(id)
    if prompt is None:
        yield from _on_turn(state, state[id])
        return
    for answer in prompt.options:
        if answer == "parry":
            arms = sorted(parrying_arms(state, state[id]), key=lambda arm: -arm.wp_parry)
            yield from (a.Parry(actor=id, weapon=arm.id) for arm in arms)
        elif answer == "simultaneous":
            yield from _return_blows(state, state[id])
        else:
            yield _PLAIN_ANSWERS[answer](actor=id)


_PLAIN_ANSWERS = {
    "auto_dodge": a.AutoDodge,
    "dodge": a.Dodge,
    "entangle": a.Entangle,
    "take_hit": a.TakeHit,
    "roll_with_punch": a.RollWithPunch,
    "keep_entangle": a.KeepEntangle,
    "release": a.Release,
}


def _on_turn(state: Melee, fighter: Fighter) -> Iterator[Deed]:
    id, arms = fighter.id, hardest_first(free_arms(state, fighter))
    pair = pairable(fighter, arms)
    specials = attacks_with(fighter.sheet.moves, arms, means)
    for target in targets_for(state, fighter):
        yield from (a.Strike(actor=id, target=target.id, weapon=arm.id) for arm in arms)
        if pair:
            yield a.Strike(actor=id, target=target.id, weapon=pair[0].id, second_weapon=pair[1].id)
        yield from (a.Strike(actor=id, target=target.id, weapon=arm.id, move=move.id) for move, arm in specials)
    yield from uses(state, fighter, fighter.sheet.moves)
    yield from (a.BreakFree(actor=id, holder=hold.holder) for hold in state.holds_on(id))
    if state.hold_by(id):
        yield a.Release(actor=id)
    yield a.Other(actor=id)
    yield Pass(actor=id)


def _return_blows(state: Melee, fighter: Fighter) -> Iterator[Deed]:
    id, arms = fighter.id, hardest_first(returning_arms(state, fighter))
    pair = pairable(fighter, arms)
    if pair:
        yield a.Simultaneous(actor=id, weapon=pair[0].id, parry_with=max(pair[1:], key=lambda arm: arm.wp_parry).id)
    yield from (a.Simultaneous(actor=id, weapon=arm.id) for arm in arms)
    if pair:
        yield a.Simultaneous(actor=id, weapon=pair[0].id, second_weapon=pair[1].id)


def pairable(fighter: Fighter, arms: list[Arm]) -> list[Arm]:
    """The melee weapons of a fighter who can use two of them."""
    weapons = [arm for arm in arms if is_melee_weapon(arm)] if fighter.sheet.paired_weapons else []
    return weapons if len(weapons) > 1 else []


def hardest_first(arms: list[Arm]) -> list[Arm]:
    return sorted(arms, key=lambda arm: (-force(arm), -arm.wp_strike))


def force(arm: Arm) -> float:
    """Its middling blow, in ordinary damage."""
    return middling(arm.damage) * (MEGA if arm.mega else 1)


@lru_cache(maxsize=1024)
def middling(damage: str) -> float:
    """Halfway between the lowest faces and the highest."""
    formula = parse(damage)
    return sum(formula.value([die[end] for die in formula.dice]) for end in (0, -1)) / 2
