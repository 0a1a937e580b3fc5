"""Palladium, for odds, bots and the clock. `docs/odds.md` says in words how the bots play."""

from collections.abc import Iterator, Sequence

from events.actions import Deed, Pass
from events.common import Event
from events.formula import parse
from events.palladium import actions as a
from events.palladium import outcomes as e
from rules.common.worth import edge
from rules.palladium.attributes import ps_bonus
from rules.palladium.bot_moves import with_moves
from rules.palladium.choices import force, hardest_first, pairable
from rules.palladium.losses import MEGA, losses
from rules.palladium.parry import parry_cost, parrying_arms
from rules.palladium.simultaneous import returning_arms
from rules.palladium.state import Fighter, Melee
from rules.palladium.weapons import Arm, arm, free_arms
from rules.tactics import Tactics


def _verdict(state: Melee, answer: Deed, events: Sequence[Event]) -> bool:
    for event in events:
        match event:
            case e.Defended(stopped=worked) | e.RolledWithPunch(halved=worked) | e.EscapeTried(freed=worked):
                return worked
    return isinstance(answer, a.KeepEntangle)


def _bot(state: Melee, id: str) -> Iterator[Deed]:
    fighter, prompt = state[id], state.prompt_for(id)
    if not prompt:
        yield from _take_turn(state, fighter)
    elif prompt.kind == "upkeep":
        yield a.Release(actor=id)
    else:
        if prompt.kind == "defend":
            yield from _defend(state, fighter)
        elif _could_fell(state, fighter):
            yield a.RollWithPunch(actor=id)
        yield a.TakeHit(actor=id)


def _take_turn(state: Melee, fighter: Fighter) -> Iterator[Deed]:
    arms = hardest_first(free_arms(state, fighter))
    for hold in state.holds_on(fighter.id):
        if not arms or force(arm(fighter, hold.weapon)) > 2 * force(arms[0]):
            yield a.BreakFree(actor=fighter.id, holder=hold.holder)
    foes = [other for other in state.standing if other.side != fighter.side]
    if foes:
        weakest = min(foes, key=_toughness)
        if fighter.sheet.moves:
            yield from with_moves(state, fighter, weakest, arms)
        for weapon in arms:  # The best may be out of ammunition.
            yield a.Strike(actor=fighter.id, target=weakest.id, weapon=weapon.id)
    yield Pass(actor=fighter.id)


def _toughness(fighter: Fighter) -> int:
    """In ordinary damage. Mega-damage armor counts, as no strike gets past it."""
    return fighter.vitality[0] * (1 if fighter.mdc is None else MEGA) + (fighter.armor_mdc or 0) * MEGA


def _defend(state: Melee, fighter: Fighter) -> Iterator[Deed]:
    """An attack is better spent on a blow that cannot be parried than on a defense, unless life depends on it."""
    id, guards = fighter.id, parrying_arms(state, fighter)
    parries = [a.Parry(actor=id, weapon=max(guards, key=lambda guard: guard.wp_parry).id)] if guards else []
    if fighter.sheet.auto_dodge is not None and not _parries_better(fighter, guards):
        yield a.AutoDodge(actor=id)
    if not parry_cost(fighter):
        if fighter.sheet.paired_weapons and (pair := pairable(fighter, hardest_first(guards))):
            yield a.Simultaneous(actor=id, weapon=pair[0].id, parry_with=pair[1].id)
        yield from parries
    if fighter.sheet.auto_dodge is not None:
        yield a.AutoDodge(actor=id)
    if _could_fell(state, fighter):
        yield from (*parries, a.Dodge(actor=id))
    for weapon in hardest_first(returning_arms(state, fighter))[:1]:
        yield a.Simultaneous(actor=id, weapon=weapon.id)
    if not state.blow.returned:
        yield from (*parries, a.Dodge(actor=id))


def _parries_better(fighter: Fighter, guards: list[Arm]) -> bool:
    """Than they dodge automatically. PP adds to both."""
    parry = fighter.sheet.bonuses.parry + edge(fighter, "parry")
    return any(parry + guard.wp_parry >= (fighter.sheet.auto_dodge or 0) + edge(fighter, "dodge") for guard in guards)


def _could_fell(state: Melee, fighter: Fighter) -> bool:
    """On the highest faces, and with no help from ordinary armor."""
    blow, striker = state.blow, state[state.blow.actor].sheet
    formulas = (parse(text) for text in (blow.damage, blow.second_damage) if text)
    worst = sum(formula.value([die[-1] for die in formula.dice]) for formula in formulas)
    if blow.move and blow.move.attack:
        worst = worst * blow.move.attack.damage_times + blow.move.attack.damage_bonus
    if blow.takes_bonuses:
        worst += ps_bonus(striker) + striker.bonuses.damage
    lost = losses(state.changing(fighter.id, armor_sdc=None), worst * (2 if blow.critical else 1))
    return lost.mdc + lost.hp >= fighter.life


TACTICS = Tactics[Melee](
    threats=lambda state, id: [blow.actor for blow in state.blows if blow.target == id],
    escapes=("break_free",),
    verdict=_verdict,
    offense=("strike",),
    unit="attack",
    cost=lambda event: int(isinstance(event, e.AttackSpent | e.AttackBorrowed)),
    spare=lambda state, id: 0,
    bot=_bot,
)
