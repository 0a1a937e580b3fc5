"""A plan played out, an action at a time. The referee stores what this gives, and the verifier expects the same."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from events.actions import Action, Deed, Ruling
from events.common import Prompt, RollAwaited
from events.growth import stored
from events.model import Json
from events.record import Amendment, Author, Origins, given_within
from events.rolls import Roll
from events.secrecy import GM
from events.timeline import Replayed, Unplayed
from rules.amending.past import Gave, Past, read_each, same_dice, whose
from rules.amending.plan import Plan
from rules.dice.carried import CarriedDice, Made, NotYetRolled
from rules.dice.given import bad_roll
from rules.dice.source import Dice
from rules.engine import Decision, Engine
from rules.refusals import Malformed, NotNow, Refusal
from rules.state import AnyState

FreshDice = Callable[[int, str | None], Dice]
"""The dice that a record may newly roll, from its seq and its action's `entropy`."""

FINAL = ("close", "remark")
"""The actions that no undo takes back, and so no correction plays."""
NOT_ASKED = "It answered a prompt that no longer opens."
SKIPPED = "The GM skipped it."
NOT_YET_ROLLED = "The server has a new roll to make here, which a preview cannot show."


class Played(NamedTuple):
    """One record, but for its sealing."""

    by: Author
    declared: Json
    action: Action
    decision: Decision[Any]
    amendment: Amendment
    origins: Origins


class Replay:
    def __init__(self, engine: Engine[Any], state: AnyState, plan: Plan, seq: int, by: Author) -> None:
        """`seq` and `by` are those of the record that asks for it. `state` is the one that the plan starts from."""
        self.state, self._engine, self._plan, self._last = state, engine, plan, seq
        self._amendment: Amendment = {"seq": seq, "by": by}
        self._new, self._later = deque(plan.new), deque(plan.later)
        self._spare_given, self._spare_made = (plan.replaced.given, plan.replaced.made) if plan.replaced else ([], [])
        self._carried: list[int] = []
        self._dropped = [Unplayed(seq=skipped, detail=SKIPPED) for skipped in plan.skipped]
        self._stopped: Unplayed | None = None
        self.rolled = False
        """Whether the server has made a new roll. To refuse after that would let a GM learn it for nothing."""
        self.unrolled = False
        """Whether it stopped because `NoDice` were asked for a roll."""

    def step(self, fresh: FreshDice) -> Played | None:
        """None at the end. Raises `Refusal` if the correction itself is refused."""
        while not self._stopped and (self._new or self._later):
            at = self._plan.record if self._new else self._later[0].seq
            try:
                played = self._play_new(fresh) if self._new else self._carry(self._later[0], fresh)
            except NotYetRolled:
                self._stopped, self.unrolled = Unplayed(seq=at, detail=NOT_YET_ROLLED), True
            except Refusal as refusal:
                self._refused(at, refusal)
            else:
                (self._new or self._later).popleft()
                if played:
                    self.state, self._last = played.decision.state, self._last + 1
                    self.rolled |= None in played.origins.get("made", ())
                    return played
        return None

    def outcome(self) -> Replayed:
        return Replayed(
            resumed=self._plan.to is None,
            last=self._last,
            carried=tuple(self._carried),
            dropped=tuple(self._dropped),
            stopped=self._stopped,
            left=tuple(past.seq for past in self._later),
        )

    def _refused(self, at: int, refusal: Refusal) -> None:
        if (self._new or at in self._plan.corrected) and not self.rolled:
            raise refusal
        if self._new:
            kind = self._new.popleft()["type"]
            self._dropped.append(Unplayed(seq=at, detail=f"The new `{kind}` was refused. {refusal.detail}"))
        else:
            self._stopped = Unplayed(seq=at, detail=refusal.detail)

    def _play_new(self, fresh: FreshDice) -> Played:
        declared, amendment = self._new[0], self._amendment
        if replaced := self._plan.replaced:
            amendment = amendment | {"replaces": replaced.seq}
        own = declared.get("rolls") or {}
        offered = self._spare_given if replaced and declared.get("actor") == replaced.action.get("actor") else []
        played, kept, self._spare_made = self._decide(declared, own, offered, self._spare_made, amendment, fresh)
        if kept and _takes_any(played.decision, [gave.roll for gave in kept]):
            self._spare_given = []
        elif kept:  # They are for a later one of the replacements, or for none.
            without = _declared(played.declared, {key: played.declared["rolls"][key] for key in own})
            played = played._replace(declared=without, origins=_origins({}, played.origins.get("made", [])))
        return played

    def _carry(self, past: Past, fresh: FreshDice) -> Played | None:
        """None if it is dropped."""
        prompt = self._still_open(past.answered)
        if past.answered and not prompt and not self._blocked():
            self._dropped.append(Unplayed(seq=past.seq, detail=NOT_ASKED))
            return None
        if self.state.prompts and not prompt:
            self._check_may_interrupt(past)
        declared = past.action
        if declared.get("prompt") and prompt:
            declared = declared | {"prompt": prompt.id}
        elif declared.get("prompt"):  # A check may name an open prompt, and answers none.
            declared = {name: value for name, value in declared.items() if name != "prompt"}
        corrected = self._plan.corrected.get(past.seq, {})
        amendment: Amendment = self._amendment | {"carried_from": past.seq}
        played, *_ = self._decide(declared, corrected, past.given, past.made, amendment, fresh)
        if corrected and not self.rolled and None not in played.origins.get("made", ()):
            self._check_corrects(past, corrected, played)
        self._carried.append(past.seq)
        return played._replace(by=past.by)

    def _decide(
        self,
        declared: Json,
        own: Json,
        given: Sequence[Gave],
        made: Sequence[Made],
        amendment: Amendment,
        fresh: FreshDice,
    ) -> tuple[Played, list[Gave], list[Made]]:
        """With the GM's `own` rolls and the old ones that fit. Also gives the `given` kept and the `made` unused."""
        overruled = {whose(roll) for _, roll in self._read(declared, own)}
        fitting = dict(self._read(declared, {gave.key: gave.value for gave in given if gave.key not in own}))
        kept = [
            g
            for g in given
            if g.key in fitting and same_dice(fitting[g.key], g.roll) and whose(g.roll) not in overruled
        ]
        declared = _declared(declared, {gave.key: gave.value for gave in kept} | own)
        action, seq = self._engine.read_action(declared), self._last + 1
        check_playable(action)
        usable = [each for each in made if whose(each.roll) not in overruled]
        dice = CarriedDice(usable, [gave.roll for gave in kept], fresh(seq, action.entropy))
        decision = self._engine.decide(self.state, action, dice, seq)
        if decision.reduced:
            declared = declared | {"rolls": declared["rolls"] | decision.reduced}
        first_given = {gave.key: gave.seq for gave in kept}
        first_given |= {
            gave.key: gave.seq for gave in given if gave.key in own and declared["rolls"][gave.key] == gave.value
        }
        waits = any(isinstance(event, RollAwaited) for event in decision.events)
        origins = _origins(first_given, [] if waits else dice.origins)
        return Played(amendment["by"], declared, action, decision, amendment, origins), kept, dice.unused

    def _read(self, declared: Json, rolls: Json) -> list[tuple[str, Roll]]:
        return list(read_each(self._engine, self.state, declared | {"rolls": rolls}))

    def _still_open(self, answered: Prompt | None) -> Prompt | None:
        return next((open for open in self.state.prompts if answered and _question(open) == _question(answered)), None)

    def _blocked(self) -> bool:
        """Whether a roll is awaited that none of the next answers gives. Until it comes, any prompt may yet open."""
        rolls = takewhile(lambda past: past.answered and past.answered.kind == "roll", self._later)
        return bool(self.state.waiting) and not any(self._still_open(past.answered) for past in rolls)

    def _check_may_interrupt(self, past: Past) -> None:
        """An old action must not pass for the answer to a new prompt, nor overtake it, as a potion would the wound."""
        action = self._engine.read_action(past.action)
        if isinstance(action, Deed):
            asked = self.state.prompt_for(action.actor)
            asked = asked if asked and asked.kind in action.answers else None
        elif action.interrupts and not isinstance(action, Ruling):
            old = set(map(_question, past.interrupted))
            asked = next((open for open in self.state.prompts if _question(open) not in old), None)
        else:
            return
        if asked:
            name = "The GM" if asked.combatant == GM else self.state[asked.combatant].name
            raise NotNow("prompt_open", f"{name} must first answer the new `{asked.kind}` prompt.")

    def _check_corrects(self, past: Past, corrected: Json, played: Played) -> None:
        rolls = [roll for _, roll in self._read(past.action, corrected)]
        if corrected.keys().isdisjoint(gave.key for gave in past.given) and not _takes_any(played.decision, rolls):
            raise bad_roll(min(corrected), f"Record {past.seq} has no such roll, and would not use one.")


def check_playable(action: Action) -> None:
    if action.type in FINAL:
        raise Malformed("invalid_request", f"A `{action.type}` cannot be part of a correction: post it afterwards.")


def _question(prompt: Prompt) -> tuple[str | None, ...]:
    return prompt.combatant, prompt.kind, prompt.purpose, prompt.formula


def _declared(action: Json, rolls: Json) -> Json:
    rest = {name: value for name, value in action.items() if name not in ("rolls", "expected_seq")}
    return rest | {"rolls": rolls} if rolls else rest


def _origins(given: dict[str, int], made: list[Any]) -> Origins:
    origins: Origins = {"given": given} if given else {}
    return origins | {"made": made} if made else origins


def _takes_any(decision: Decision[Any], rolls: Sequence[Roll]) -> bool:
    """Whether it used one of them, or set one aside."""
    outcome = {"events": [*map(stored, decision.events)], "rolls": [*map(stored, decision.rolls)]}
    return any(same_dice(Roll.model_validate(taken), roll) for taken in given_within(outcome) for roll in rolls)
