"""A sheet's moves: ways of attacking, and those that `use` plays. A system says what their `cost` is paid in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from events.model import unknown
from events.moves import M, Means, SpecialMove, Use
from events.rolls import Sum
from rules.common.effects import befall, can_affect, require_targets
from rules.common.pools import can_pay, pay, require_pools
from rules.play import Play
from rules.refusals import Malformed, NotNow
from rules.state import AnyState, Combatant, S

W = TypeVar("W")
WEAPONS_OFFERED = 4
"""With each way of attacking, in `choices`."""
_MADE = {"unarmed": "with bare hands", "melee": "in melee", "ranged": "with a ranged weapon"}


def find_move(moves: Sequence[M], id: str) -> M:
    for move in moves:
        if move.id == id:
            return move
    raise Malformed.of([("move", unknown("move", id, (move.id for move in moves)))])


# Ways of attacking


def way_of_attacking(moves: Sequence[M], id: str | None, means: Means) -> M | None:
    """The move that an attack names, if it names one."""
    if id is None:
        return None
    move = find_move(moves, id)
    if not move.attack:
        raise NotNow("against_the_rules", f"The move {id!r} is not a way of attacking: play it with `use`.")
    if not fits(move, means):
        raise NotNow(
            "against_the_rules", f"The move {id!r} is made {_MADE[move.attack.means]}, and this attack is not."
        )
    return move


def fits(move: SpecialMove, means: Means) -> bool:
    """Bare hands are a melee attack too (ruling)."""
    wanted = move.attack and move.attack.means
    return wanted in ("any", means) or (wanted, means) == ("melee", "unarmed")


def aimed(roll: Sum, move: SpecialMove | None) -> Sum:
    return roll.plus(move.attack.modifier, move.id) if move and move.attack else roll


def multiplied(dice: Sum, move: SpecialMove | None) -> Sum:
    return dice.times(move.attack.damage_times, move.id) if move and move.attack else dice


def with_bonus(damage: Sum, move: SpecialMove | None) -> Sum:
    return damage.plus(move.attack.damage_bonus, move.id) if move and move.attack else damage


def follow_through(play: Play[S], move: SpecialMove | None, actor: str, target: str) -> None:
    """After the damage of an attack that was not stopped."""
    if move and move.effect and can_affect(play.state[target], move.effect):
        befall(play, move.effect, move.effect.name or move.id, actor, [target])


def attacks_with(moves: Sequence[M], weapons: Sequence[W], means: Callable[[W], Means]) -> list[tuple[M, W]]:
    """Each way of attacking, with the first few weapons that it fits."""
    fitting = ((move, [weapon for weapon in weapons if fits(move, means(weapon))]) for move in moves)
    return [(move, weapon) for move, found in fitting for weapon in islice(found, WEAPONS_OFFERED)]


# Moves that `use` plays


def usable(state: AnyState, moves: Sequence[M], action: Use) -> M:
    """Makes every refusal but those of the move's `cost`."""
    move = find_move(moves, action.move)
    if move.attack or not move.effect:
        raise NotNow("against_the_rules", f"The move {move.id!r} is a way of attacking: give it as an attack's `move`.")
    if len(action.targets) > move.max_targets:
        most = f"{move.max_targets} target{'s' * (move.max_targets > 1)}"
        raise NotNow("bad_target", f"The move {move.id!r} has at most {most}, and not {len(action.targets)}.")
    require_targets(state, move.effect, action.targets)
    for target in map(state.__getitem__, action.targets):
        if not can_affect(target, move.effect):
            raise NotNow("bad_target", f"{target.name} cannot be a target: their status is `{target.status}`.")
    require_pools(state[action.actor], move)
    return move


def play_move(play: Play[S], move: SpecialMove, action: Use) -> None:
    assert move.effect
    pay(play, action.actor, move)
    befall(play, move.effect, move.effect.name or move.id, action.actor, action.targets)


def uses(state: AnyState, actor: Combatant, moves: Iterable[SpecialMove]) -> Iterator[Use]:
    """Each move on as many foes as it reaches, or friends if it heals; and then on each combatant alone."""
    for move in moves:
        if move.attack or not move.effect or not can_pay(actor, move):
            continue
        heals = move.effect.heal is not None
        reached = [each for each in state.combatants.values() if can_affect(each, move.effect)]
        meant = [each.id for each in reached if (each.side == actor.side) == heals and (heals or each.active)]
        if len(group := tuple(meant[: move.max_targets])) > 1:
            yield Use(actor=actor.id, move=move.id, targets=group)
        for id in dict.fromkeys([*meant, *(each.id for each in reached)]):
            yield Use(actor=actor.id, move=move.id, targets=(id,))
