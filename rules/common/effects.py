"""An effect: one roll for all of its targets, then for each a save, the damage or healing, and the condition."""

from collections.abc import Sequence

from events.conditions import Amounts
from events.effects import ApplyEffect, Effect, EffectBegan, Unaffected
from events.rolls import Sum
from events.secrecy import GM
from rules.common import conditions
from rules.common.checks import saves
from rules.common.fighters import go_last
from rules.common.gate import OUT_OF_REACH
from rules.common.terms import check_effect
from rules.extras import Harm
from rules.play import Play
from rules.refusals import NotNow
from rules.state import AnyState, Combatant, S
from rules.system import System


def effect(system: System[S], play: Play[S], action: ApplyEffect) -> None:
    check_effect(system, action)
    require_targets(play.state, action, action.targets)
    befall(play, action, action.name, action.actor, action.targets)


def require_targets(state: AnyState, effect: Effect, targets: Sequence[str]) -> None:
    for target in map(state.__getitem__, targets):
        if target.status == "left":
            raise NotNow("bad_target", f"{target.name} cannot be a target: they have left the fight.")
        if effect.condition:
            conditions.require_room(target, effect.condition)


def befall(play: Play[S], effect: Effect, name: str, actor: str | None, targets: Sequence[str]) -> None:
    play.accept()
    began = EffectBegan(name=name, actor=actor, targets=tuple(targets), secret=effect.unnoticed)
    amount = roll_amount(play, actor or GM, effect)
    if amount:
        amount = play.state[actor].modified(amount, effect.purpose).at_least(0) if actor else amount
        began = began.but(**{effect.purpose: amount}, mega=effect.mega)
    play.emit(began)
    for id in targets:
        if not can_affect(play.state[id], effect):
            play.emit(Unaffected(combatant=id, secret=effect.unnoticed))
        elif not (effect.save and saves(play, id, effect.save)):
            deliver(play, id, effect, amount, by=actor, armor=effect.armor)
            if effect.condition and play.state[id].status not in OUT_OF_REACH:
                conditions.begin(play, id, effect.condition)
            play.system.extras.after_effect(play, effect, actor, id)
        elif amount and effect.save.success == "half":
            deliver(play, id, effect, amount.halved("by the save"), by=actor, armor=effect.armor)


def can_affect(target: Combatant, amounts: Amounts) -> bool:
    """Healing reaches the defeated. Nothing reaches the dead."""
    return target.status not in OUT_OF_REACH or (target.status == "defeated" and amounts.heal is not None)


def roll_amount(play: Play[S], roller: str, amounts: Amounts) -> Sum | None:
    return play.plain_roll(roller, amounts.purpose, amounts.formula).at_least(0) if amounts.formula else None


def deliver(play: Play[S], id: str, amounts: Amounts, amount: Sum | None, *, by: str | None, armor: bool) -> None:
    """Damage or healing meets the system's own tracks."""
    if not amount:
        return
    extras = play.system.extras
    assert extras.hurt and extras.heal, "no other system takes damage or healing"
    if amounts.heal is None:
        extras.hurt(play, id, Harm(amount, by, armor, amounts.mega))
    else:
        extras.heal(play, id, amount.total)
        go_last(play, id)
