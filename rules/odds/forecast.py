"""Follows one combatant's answer through every way that the dice can fall, until nothing more is coming at them.

It runs the two halves of `decide`, carrying out and settling, one at a time. So ways that meet in one state, as all
failed parries do, are followed from there only once.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Generic

from events.actions import Deed
from events.common import Event
from events.formula import Formula
from events.rolls import Source
from rules.dice.source import Dice, RollNeeded
from rules.engine import Engine
from rules.odds.outlook import Outlook, averaged
from rules.odds.throws import TooLarge, throws
from rules.play import Play
from rules.state import S

BUDGET = 3000
"""How often the rules may be run. Work is counted and not timed, so that a case is too large always or never."""

RUNS_AN_ANSWER = 4
"""About the least that one takes: to learn its dice, to try their two ends, and to settle."""

Script = tuple[tuple[int, ...], ...]


class ScriptedDice:
    """When its throws run out, the rules stop and say which roll they need."""

    source: Source = "simulated"

    def __init__(self, script: Script) -> None:
        self._throws = iter(script)

    def throw(self, formula: Formula) -> tuple[int, ...] | None:
        return next(self._throws, None)


class LowestDice:
    source: Source = "simulated"

    def throw(self, formula: Formula) -> tuple[int, ...]:
        return tuple(die[0] for die in formula.dice)


class HighestDice:
    source: Source = "simulated"

    def throw(self, formula: Formula) -> tuple[int, ...]:
        return tuple(die[-1] for die in formula.dice)


class Foresight(Play[S]):
    forecasts = True


def cost(engine: Engine[S], state: S, deed: Deed) -> int:
    """What the rules charge for it, which is the same however the dice fall."""
    play = Foresight(engine.system, engine.evolve, state, LowestDice(), 0)
    engine.carry_out(play, deed)
    return sum(map(engine.system.tactics.cost, play.events))


def check_budget(state: S, answers: int) -> None:
    """Spending the budget to find that it is too small takes seconds, when each run meets a crowd's attacks."""
    if answers * RUNS_AN_ANSWER * _price(state) > BUDGET:
        raise TooLarge


def _price(state: S) -> int:
    """Of one run."""
    return 1 + len(state.combatants) // 50


class Forecast(Generic[S]):
    def __init__(self, engine: Engine[S], state: S, id: str, *, with_harm: bool) -> None:
        """Without harm, it looks no further than whether the answer works."""
        self._engine, self._system, self._tactics = engine, engine.system, engine.system.tactics
        self._start, self._id, self._with_harm = state, id, with_harm
        self._known: dict[tuple[object, ...], Outlook] = {}
        self._budget = BUDGET

    def of(self, answer: Deed, veiled: Collection[str] | None = None) -> Outlook:
        """With `veiled`, from no more than the player knows."""
        if veiled is None:
            return self._carried_out(self._start, answer, answer)

        def suppose(play: Play[S]) -> None:
            self._tactics.suppose(play, self._id, veiled)

        def follow(play: Play[S]) -> Outlook:
            return self._carried_out(play.state, answer, answer)

        if not self._with_harm:  # Unseen damage seldom decides success, and each die of it would double the work.
            least, most = self._play(self._start, LowestDice()), self._play(self._start, HighestDice())
            suppose(least)
            suppose(most)
            outlook = follow(least)
            if not most.rolls or follow(most) == outlook:
                return outlook
        return self._over_dice(self._start, suppose, follow)

    def _carried_out(self, state: S, deed: Deed, unjudged: Deed | None) -> Outlook:
        """`unjudged` is the answer, until it is known whether it worked."""
        carry_out = partial(self._engine.carry_out, action=deed)
        return self._over_dice(state, carry_out, partial(self._judged, state, unjudged, self._settled))

    def _settled(self, state: S, unjudged: Deed | None) -> Outlook:
        then = partial(self._judged, state, unjudged, self._answered)
        return self._over_dice(state, self._system.settle, then, ("settle", unjudged is None))

    def _answered(self, state: S, unjudged: Deed | None) -> Outlook:
        if not (state.prompts and self._tactics.threats(state, self._id)):
            return self._harm(state)
        key = ("answer", unjudged is None, self._fingerprint(state))
        if key not in self._known:
            self._known[key] = self._carried_out(state, self._later_answer(state), unjudged)
        return self._known[key]

    def _later_answer(self, state: S) -> Deed:
        """The standing order, or else the cheapest answer."""
        if order := self._engine.standing_order(state):
            return order
        asked = min(state.awaited, key=lambda id: id == self._id)  # Knowing the foe's roll, fewer of ours need trying.
        return min(self._engine.deeds(state, asked), key=partial(cost, self._engine, state))

    def _judged(
        self, before: S, unjudged: Deed | None, go_on: Callable[[S, Deed | None], Outlook], play: Play[S]
    ) -> Outlook:
        if not unjudged or (worked := self._tactics.verdict(before, unjudged, play.events)) is None:
            return go_on(play.state, unjudged)
        rest = go_on(play.state, None) if self._with_harm else Outlook()
        return Outlook(float(worked), rest.damage, rest.down, self._stopped(play.events))

    def _over_dice(
        self,
        state: S,
        step: Callable[[Play[S]], None],
        then: Callable[[Play[S]], Outlook],
        remembered_as: tuple[object, ...] = (),
        script: Script = (),
    ) -> Outlook:
        """Runs the step again for each throw of each roll that it asks for."""
        play = self._play(state, ScriptedDice(script))
        try:
            step(play)
        except RollNeeded as need:
            combatant, purpose, formula = need.combatant, need.purpose, need.formula
        else:
            return then(play)
        if combatant == self._id and purpose in self._tactics.offense:
            return self._over_dice(state, step, then, (), (*script, LowestDice().throw(formula)))
        key = remembered_as and (*remembered_as, self._fingerprint(state))
        if key in self._known:
            return self._known[key]
        outlook = averaged(
            throws(formula), lambda throw: self._over_dice(state, step, then, (), (*script, throw.faces))
        )
        if key:
            self._known[key] = outlook
        return outlook

    def _play(self, state: S, dice: Dice) -> Play[S]:
        self._budget -= _price(state)
        if self._budget < 0:
            raise TooLarge
        return Foresight(self._system, self._engine.evolve, state, dice, 0)

    def _harm(self, state: S) -> Outlook:
        if not self._with_harm:
            return Outlook()
        before, after = self._start[self._id], state[self._id]
        return Outlook(damage=self._system.health(before)[0] - self._system.health(after)[0], down=not after.active)

    def _stopped(self, events: Sequence[Event]) -> int:
        tallies = self._system.tallies
        counts = (count for event in events if type(event) in tallies for count in tallies[type(event)](event))
        return sum(number for _, counter, number in counts if counter == "stopped")

    def _fingerprint(self, state: S) -> str:
        """Only the combatants who have changed, so that a crowd costs no more than a pair."""
        changed = {id: now for id, now in state.combatants.items() if now is not self._start[id]}
        return state.but(combatants=changed).model_dump_json()
