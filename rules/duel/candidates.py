"""What a duelist might do now, with the best of each type first."""

from collections.abc import Iterator

from events.actions import Deed, Pass
from events.duel import actions as a
from rules.common.moves import attacks_with, uses
from rules.duel.blows import means
from rules.duel.state import Duel, Duelist


def candidates(state: Duel, id: str) -> Iterator[Deed]:
    if state.locks:
        yield a.RollLock(actor=id)
        return
    actor = state[id]
    if actor.incoming:
        yield a.Block(actor=id)
        if actor.sheet.force_user:
            yield a.ForceBlock(actor=id)
    if state.holds_on(id):
        yield a.Escape(actor=id)
    else:
        others, in_range = _others(state, actor), set(actor.in_range_of)
        near = [other for other in others if other in in_range]
        far = [other for other in others if other not in in_range]
        if actor.incoming:
            yield from _defenses(actor, far)
        yield from _attacks(state, actor, others, near)
        yield from uses(state, actor, (move for move in actor.sheet.moves if not move.force))
        yield from (kind(actor=id, target=target) for kind in (a.EnterStrike, a.StepIn) for target in far)
        yield from _the_rest(state, actor)
    if actor.sheet.force_user:
        yield from _casts(actor, _others(state, actor))
    yield a.UseForce(actor=id)
    yield Pass(actor=id)


def _others(state: Duel, actor: Duelist) -> list[str]:
    """Foes before friends, and of the foes first those whose attack is waiting."""
    attackers = {attack.attacker for attack in actor.incoming}
    ranked = sorted(state.standing, key=lambda other: (other.side == actor.side, other.id not in attackers))
    return [other.id for other in ranked if other is not actor]


def _defenses(actor: Duelist, far: list[str]) -> Iterator[Deed]:
    yield a.Avoid(actor=actor.id)
    yield a.Avoid(actor=actor.id, stay=True)
    for attack in sorted(actor.incoming, key=lambda attack: attack.score):
        yield a.Counter(actor=actor.id, target=attack.attacker)
    yield a.EvasiveBlock(actor=actor.id)
    yield from (a.EnterBlock(actor=actor.id, target=target) for target in far)


def _attacks(state: Duel, actor: Duelist, others: list[str], near: list[str]) -> Iterator[Deed]:
    id, foes = actor.id, tuple(other for other in near if state[other].side != actor.side)
    if (weapon := actor.weapon) and weapon.shoots:
        yield from (a.Attack(actor=id, target=target) for target in others)
        yield from (a.Attack(actor=id, target=target, unarmed=True) for target in near)
    else:
        yield from (a.Attack(actor=id, target=target) for target in near)
        if len(foes) > 1:
            yield a.Attack(actor=id, targets=foes)
    for move, held in attacks_with(actor.sheet.moves, [weapon, None] if weapon else [None], means):
        special = a.Attack(actor=id, target=id, move=move.id, **({"unarmed": True} if weapon and not held else {}))
        yield from (special.but(target=target) for target in (others if held and held.shoots else near))
    armed = [other for other in near if state[other].wielding]
    for kind, targets in ((a.EvasiveStrike, near), (a.Disarm, armed), (a.Knockdown, near), (a.Restrain, near)):
        yield from (kind(actor=id, target=target) for target in targets)


def _casts(actor: Duelist, targets: list[str]) -> Iterator[Deed]:
    yield from (a.UseForce(actor=actor.id, target=target) for target in targets)
    for power in (move for move in actor.sheet.moves if move.force):
        yield from (a.UseForce(actor=actor.id, target=target, move=power.id) for target in targets)


def _the_rest(state: Duel, actor: Duelist) -> Iterator[Deed]:
    id = actor.id
    if actor.prone:
        yield a.Stand(actor=id)
    if actor.dropped:
        yield a.RecoverWeapon(actor=id)
    yield from (a.SwitchWeapon(actor=id, weapon=w.id) for w in actor.sheet.weapons if w.id != actor.wielding)
    yield a.StepOut(actor=id)
    yield a.TakeCover(actor=id, cover="semi")
    yield a.TakeCover(actor=id, cover="full")
    if actor.cover != "none":
        yield a.LeaveCover(actor=id)
    if state.hold_by(id):
        yield a.Release(actor=id)
