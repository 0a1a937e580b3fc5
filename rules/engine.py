"""A system joined to the common rules: `decide`, `evolve` and `choices`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from operator import or_
from typing import Annotated, Any, Generic, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from events import actions as a
from events.actions import Action, Deed
from events.checks import MakeCheck
from events.common import (
    ActionLapsed,
    Decided,
    Declared,
    Event,
    OrderFollowed,
    Prompt,
    PromptClosed,
    Revealed,
    RollAwaited,
    RollSupplied,
    RollWithdrawn,
    of_sheet,
)
from events.conditions import EndCondition
from events.model import Json, unknown
from events.notices import Concede, Remark
from events.rolls import Roll
from events.secrecy import named
from events.sheets import Options, Sheet
from rules.common import checks, conditions, durations, effects, gm, house_rules, notices, order
from rules.common.gate import admit, check_names
from rules.common.given import read_rolls
from rules.common.orders import ordered
from rules.common.reducers import reducers
from rules.dice.carried import CarriedDice
from rules.dice.source import Dice, RollNeeded, TableDice
from rules.lifting import lifted
from rules.play import Accepted, Play, Rehearsal, roll_key
from rules.refusals import Malformed, Refusal
from rules.state import S
from rules.system import System

# Two sheets that always counter could trade blows for ever. Past this many, the next question is asked after all.
MAX_ORDERS_FOLLOWED = 500
UNREVEALING = ("pass", "check")
_ASIDES = (a.Ruling, MakeCheck)
"""They change nothing, so there is nothing to settle after them."""


class Decision(NamedTuple, Generic[S]):
    events: list[Event]
    state: S
    rolls: list[Roll]
    """The rolls that were used."""
    answers: str | None = None
    """The id of the prompt that the action answered."""
    reduced: Mapping[str, list[int]] = {}
    """The faces of each roll that came from a virtual tabletop, by its key in the action."""


def type_name(model: type[Action | Event]) -> str:
    return str(model.model_fields["type"].default)


class Engine(Generic[S]):
    def __init__(self, system: System[S]) -> None:
        self.system = system
        self._deciders: dict[type[Action], Callable[[Play[S], Any], None]] = {
            a.Start: partial(gm.start, system),
            of_sheet(a.Join, system.sheet): partial(gm.join, system),
            of_sheet(a.JoinRoster, system.sheet): partial(gm.join_roster, system),
            a.Leave: partial(gm.leave, system),
            a.Adjust: partial(gm.adjust, system),
            a.Ruling: gm.rule,
            a.Close: gm.close,
            a.Reorder: partial(order.reorder, system),
            system.extras.check: checks.check,
            system.extras.effect: partial(effects.effect, system),
            EndCondition: conditions.end_condition,
            **notices.deciders(system),
            **house_rules.deciders(system),
            **system.deciders,
        }
        for opener in self._deciders.keys() & {a.Start, a.NextRound}:
            self._deciders[opener] = order.taking_order(self._deciders[opener])
        self._reducers = {**reducers(system), **notices.REDUCERS, **house_rules.REDUCERS, **system.reducers}
        actions: list[type[Action]] = [*self._deciders, a.SupplyRoll]
        self.actions = {type_name(action): action for action in actions}
        self.events = {type_name(event): event for event in self._reducers}

    def read_action(self, declared: Json) -> Action:
        kind = declared.get("type")
        if not isinstance(kind, str) or kind not in self.actions:
            raise Malformed.of([("type", unknown(f"{self.system.name} action", kind, self.actions))])
        try:
            return self.actions[kind].model_validate(declared)
        except ValidationError as error:
            raise Malformed.invalid(error, declared) from None

    def read_events(self, stored: Sequence[Json]) -> list[Event]:
        return self._event_reader.validate_python([lifted(self.system, event) for event in stored])

    @cached_property
    def _event_reader(self) -> TypeAdapter[list[Event]]:
        event: Any = Annotated[reduce(or_, self.events.values()), Field(discriminator="type")]
        return TypeAdapter(list[event])

    def first_state(self, options: Options) -> S:
        return self.system.state(system=self.system.name, options=options)

    def open(self, options: Options, sheets: Sequence[Sheet], dice: Dice | None = None) -> Decision[S]:
        """A new encounter. With no dice, tracks that are dice come out at their average."""
        play = self._play(self.first_state(options), dice)
        gm.enlist(self.system, play, sheets)
        return Decision(play.events, play.state, [])

    def evolve(self, state: S, event: Event) -> S:
        evolved: S = self._reducers[type(event)](state, event)
        return evolved

    def decide(self, state: S, action: Action, dice: Dice, seq: int) -> Decision[S]:
        """What an action leads to, as record `seq`. Raises `Refusal`, and never because of how a roll came out."""
        check_names(action, state.combatants)
        if isinstance(action, a.SupplyRoll):
            return self._resume(state, action, dice, seq)
        rolls, reduced = read_rolls(self.system, state, action, action) if action.rolls else ([], {})
        prompt = admit(state, action)
        if isinstance(action, Remark):  # It is about the log, and no part of play.
            return Decision([notices.remarked(action, seq)], state, [])
        if isinstance(action, Concede) and state.waiting:
            return self._interrupt(state, action, rolls, dice, seq)._replace(reduced=reduced)
        decision = self._attempt(state, action, prompt, rolls, {}, dice, seq)
        return Decision(*decision[:3], prompt.id if prompt else None, reduced)

    def choices(self, state: S) -> list[Action]:
        """Actions that play could go on with, each of which would be accepted next."""
        if state.waiting:
            return []
        if state.prompts:
            asked = [(prompt.id, self.deeds(state, prompt.combatant)) for prompt in state.prompts]
            return [deed.but(prompt=id) for id, deeds in asked for deed in deeds]
        if state.turn:
            return list(self.deeds(state, state.turn))
        openers = [opener for opener in (a.Start(), a.NextRound()) if opener.type in self.actions]
        return [opener for opener in openers if state.standing and self.allows(state, opener)]

    def deeds(self, state: S, actor: str) -> Iterator[Deed]:
        return (deed for deed in self.system.candidates(state, actor) if self.allows(state, deed))

    def allows(self, state: S, action: Action) -> bool:
        try:
            self.rehearse(state, action)
        except Refusal:
            return False
        return True

    def rehearse(self, state: S, action: Action) -> None:
        """Raises the action's refusal, if it has one. A decider refuses before it rolls, so this stops there."""
        with suppress(RollNeeded, Accepted):
            self.carry_out(Rehearsal(self.system, self.evolve, state, TableDice(), 0), action)

    def standing_order(self, state: S) -> Deed | None:
        """What a sheet says to do about an open prompt or, on its turn, about an attack."""
        for id in state.awaited:
            if (orders := state[id].sheet.orders) and (state.prompts or self.system.tactics.threats(state, id)):
                candidates, allowed = partial(self.system.candidates, state, id), partial(self._allows_order, state)
                if deed := ordered(orders, candidates, allowed, prompted=bool(state.prompts)):
                    return deed
        return None

    def spares_friends(self, state: S, deed: Deed) -> bool:
        """Only its player may turn a combatant on a friend who is not attacking them."""
        friends = {id for id in named(deed) if id != deed.actor and state[id].side == state[deed.actor].side}
        return friends.issubset(self.system.tactics.threats(state, deed.actor))

    def _allows_order(self, state: S, deed: Deed) -> bool:
        return self.spares_friends(state, deed) and self.allows(state, deed)

    def _resume(self, state: S, answer: a.SupplyRoll, dice: Dice, seq: int) -> Decision[S]:
        prompt = admit(state, answer)
        assert prompt and prompt.purpose and state.waiting
        declared = state.waiting.declared
        supplied = RollSupplied(combatant=prompt.combatant, purpose=prompt.purpose)
        state, action = self.evolve(state, supplied), self.read_action(declared.action)
        rolls, reduced = read_rolls(self.system, state, action, answer, awaited=prompt)
        given, modifiers = list(declared.rolls), dict(declared.modifiers)
        for roll in rolls:
            if answer.modifier and (roll.combatant, roll.purpose) == (prompt.combatant, prompt.purpose):
                modifiers[roll_key(roll.combatant, roll.purpose, given)] = answer.modifier
            given.append(roll)
        decision = self._attempt(state, action, admit(state, action), given, modifiers, dice, seq)
        return decision._replace(events=[supplied, *decision.events], answers=prompt.id, reduced=reduced)

    def _interrupt(self, state: S, concession: Concede, rolls: list[Roll], dice: Dice, seq: int) -> Decision[S]:
        """A waiting action has had no effect, so the concession goes first. Then the action goes on, if it can."""
        assert state.waiting
        (asked,), declared = state.prompts, state.waiting.declared
        withdrawn = RollWithdrawn(combatant=asked.combatant)
        state, action = self.evolve(state, withdrawn), self.read_action(declared.action)
        first = self._attempt(state, concession, None, rolls, {}, dice, seq)
        if getattr(action, "actor", None) != concession.actor and self._still_stands(action, state, first.state):
            prompt, given = admit(first.state, action), list(declared.rolls)
            then = self._attempt(first.state, action, prompt, given, dict(declared.modifiers), dice, seq)
        else:
            then = Decision([ActionLapsed(combatant=asked.combatant, purpose=str(asked.purpose))], first.state, [])
        return Decision([withdrawn, *first.events, *then.events], then.state, [*first.rolls, *then.rolls])

    def _still_stands(self, action: Action, was: S, now: S) -> bool:
        """An answer must not pass for a turn's deed, or for the answer to another prompt."""
        if now.waiting or not self.allows(now, action):
            return False
        before, after = admit(was, action), admit(now, action)
        return (before and before.id) == (after and after.id)

    def _attempt(
        self,
        state: S,
        action: Action,
        prompt: Prompt | None,
        rolls: list[Roll],
        modifiers: dict[str, int],
        dice: Dice,
        seq: int,
    ) -> Decision[S]:
        """All of the action or, if a roll is missing, none of it."""
        if isinstance(dice, CarriedDice):
            rolls = [dice.as_first_given(roll) for roll in rolls]
        play = self._play(state, dice, seq, rolls)
        play.modifiers = modifiers | ({action.actor: action.modifier} if isinstance(action, Deed) else {})
        try:
            self._carry_out_admitted(play, action, prompt)
            if play.state.status == "active" and not play.state.waiting and not isinstance(action, _ASIDES):
                self._settle(play, modifiers)
        except RollNeeded as need:
            assert not state.waiting, "the gate lets a check past a `roll` prompt only with its own roll"
            awaited = RollAwaited(
                id=f"{seq}-1",
                combatant=need.combatant,
                purpose=need.purpose,
                formula=need.formula.text,
                declared=Declared(action=_essentials(action), rolls=tuple(rolls), modifiers=modifiers),
            )
            play = self._play(state)
            play.emit(awaited)
        except Refusal as refusal:
            assert not play.rolls, f"refused after a roll: {refusal.detail}"
            raise
        if not isinstance(action, MakeCheck):  # Even while it waits for its roll, it decides nothing.
            self._judge(play)
        return Decision(play.events, play.state, play.rolls)

    def carry_out(self, play: Play[S], action: Action) -> None:
        """The first half of `decide`. The second is the system's `settle`."""
        self._carry_out_admitted(play, action, admit(play.state, action))

    def _carry_out_admitted(self, play: Play[S], action: Action, prompt: Prompt | None) -> None:
        play.prompt = prompt
        if prompt:
            play.emit(PromptClosed(id=prompt.id, combatant=prompt.combatant))
        if (
            isinstance(action, Deed)
            and action.type not in UNREVEALING
            and play.state[action.actor].visibility == "hidden"
        ):
            play.emit(Revealed(combatant=action.actor))
        self._deciders[type(action)](play, action)

    def _settle(self, play: Play[S], modifiers: Mapping[str, int]) -> None:
        steps = durations.lose_turns(self.system, play)
        play.modifiers = modifiers  # The action's own modifier does not reach what standing orders do after it.
        while steps < MAX_ORDERS_FOLLOWED and (deed := self.standing_order(play.state)):
            play.emit(OrderFollowed(combatant=deed.actor, answer=deed.type))
            self.carry_out(play, deed)
            steps += 1 + durations.lose_turns(self.system, play)

    def _judge(self, play: Play[S]) -> None:
        state = play.state
        if not state.round:  # A closed fight is judged too: closing may end the prompt that kept it open.
            return
        sides = {combatant.side for combatant in state.standing}
        decided = len(sides) <= 1 and not state.prompts and not self.system.pending(state)
        winner = sides.pop() if decided and sides else None
        if (decided, winner) != (state.decided, state.winner):
            play.emit(Decided(decided=decided, winner=winner))

    def _play(self, state: S, dice: Dice | None = None, seq: int = 0, given: Iterable[Roll] = ()) -> Play[S]:
        return Play(self.system, self.evolve, state, dice or TableDice(), seq, given)


def _essentials(action: Action) -> Json:
    """The action without its envelope, which its own record already keeps."""
    envelope = Action.model_fields.keys() - {"type", "modifier"}
    return {name: value for name, value in action.declared().items() if name not in envelope}
