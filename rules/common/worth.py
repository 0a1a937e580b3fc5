"""What a bot takes a move to be worth, in damage. These are rules of thumb: `rules.odds` has the exact figures."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from events.actions import Deed
from events.conditions import ALL, AMOUNTS, DEFENSES, TURNS, Amounts, Condition
from events.effects import Effect, Save
from events.formula import Formula
from events.moves import M, SpecialMove, Use
from events.rolls import Sum
from rules.common.effects import can_affect
from rules.extras import Extras
from rules.state import AnyState, Combatant

FORESIGHT = 3
"""The most turns of a condition that count."""
_FORBIDDEN = {TURNS: 1.0, DEFENSES: 0.5}
_ONE_ACTION_FORBIDDEN = 0.25

Option = tuple[float, Deed]


def best_first(options: Iterable[Option]) -> list[Option]:
    """Of two that are worth the same, the earlier: so give what is ordinary first."""
    return sorted(options, key=lambda option: -option[0])


def average(formula: Formula) -> float:
    """Halfway between the lowest faces and the highest."""
    return sum(formula.value([die[end] for die in formula.dice]) for end in (0, -1)) / 2


def chance(odds: float) -> float:
    """Nothing is sure, either way."""
    return min(max(odds, 0.02), 0.98)


def edge(combatant: Combatant, purpose: str) -> int:
    """What their conditions add to a roll."""
    return sum(condition.modifier(purpose) for condition in combatant.conditions)


class Scales(NamedTuple):
    """What is a system's own in the reckoning."""

    extras: Extras[Any]
    health: Callable[[Any], tuple[int, int]]
    pip: float
    """What a bonus of 1 adds to the chance of a roll."""
    felt: Callable[[Any, float, Effect], float] = lambda target, damage, effect: damage
    """How much of an effect's damage reaches a combatant's health."""
    turns_lost: Callable[[Any, Any], float] = lambda target, effect: 0
    """To whatever else an effect does in this system."""


class Reckoner(NamedTuple):
    scales: Scales
    state: AnyState
    actor: Combatant
    turn: float
    """What the actor's ordinary attack is worth. Anyone's turn is taken to be worth as much."""

    def uses(self, moves: Iterable[M]) -> Iterator[tuple[float, M, Use]]:
        """Each move that would do some good, on the targets where it does most."""
        for move in moves:
            if move.effect and not move.attack:
                good = {id: self.good(move.effect, each) for id, each in self.state.combatants.items()}
                ranked = sorted((id for id in good if good[id] > 0), key=lambda id: -good[id])
                if targets := tuple(ranked[: move.max_targets]):
                    yield sum(good[id] for id in targets), move, Use(actor=self.actor.id, move=move.id, targets=targets)

    def blow(self, move: SpecialMove, target: Combatant, dice: float, bonus: float) -> float:
        """What a way of attacking does if it lands."""
        assert move.attack
        damage = max(dice * move.attack.damage_times + bonus + move.attack.damage_bonus, 0)
        return damage + (self.good(move.effect, target, with_a_blow=damage > 0) if move.effect else 0)

    def good(self, effect: Effect, target: Combatant, *, with_a_blow: bool = False) -> float:
        """Harm to a foe, or help to a friend."""
        is_friend = target.side == self.actor.side
        if not can_affect(target, effect) or not (target.active or (is_friend and effect.heal is not None)):
            return 0
        amount, rest = self._amount(effect, target), self.turn * self.scales.turns_lost(target, effect)
        if effect.condition:
            rest += self._condition(effect.condition, target, hurts=with_a_blow or amount > 0)
        fails = self._fails(effect.save, target) if effect.save else 1
        harm = fails * (amount + rest) + (1 - fails) * amount / 2 * bool(effect.save and effect.save.success == "half")
        return -harm if is_friend else harm

    def _amount(self, effect: Effect, target: Combatant) -> float:
        """Healing waits until half is lost, and is worth more for bringing someone round."""
        amount, (left, whole) = _mean_harm(effect), self.scales.health(target)
        if amount >= 0:
            return min(self.scales.felt(target, amount, effect), left + self.turn)
        revives = not target.active and left - amount > 0
        return max(amount, left - whole) - 2 * self.turn * revives if 2 * left <= whole else 0

    def _condition(self, condition: Condition, target: Combatant, *, hurts: bool) -> float:
        if any(borne.name == condition.name for borne in target.conditions):
            return 0
        turns = min(condition.turns or FORESIGHT, condition.rounds or FORESIGHT, FORESIGHT)
        bonus = sum(value * (1 + (on == ALL)) for on, value in condition.modifiers.items() if on not in AMOUNTS)
        forbidden = sum(_FORBIDDEN.get(thing, _ONE_ACTION_FORBIDDEN) for thing in condition.forbids)
        share = max(min(forbidden - bonus * self.scales.pip, 1), -1)
        # Alone, a bot that only held its foes off for a turn would have to do it again, and would never win.
        alone = not hurts and sum(each.side == self.actor.side for each in self.state.standing) == 1
        each_round = _mean_harm(condition.each_round) if condition.each_round else 0
        return share * self.turn * (turns - alone) + (each_round - condition.modifiers.get("damage", 0)) * turns

    def _fails(self, save: Save, target: Combatant) -> float:
        extras = self.scales.extras
        usual = average(extras.die) + extras.bonus(Sum.of(edge(target, "save")), target, save.name).total
        return chance(0.5 + (save.against - 0.5 - usual) * self.scales.pip)


def _mean_harm(amounts: Amounts) -> float:
    """Negative for healing."""
    return average(amounts.formula) * (1 if amounts.heal is None else -1) if amounts.formula else 0
