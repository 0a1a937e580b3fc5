"""What a GM asks to have simulated, and the checks that it can be."""

from typing import Annotated, Any

from pydantic import Field

from events.actions import Action, Close, Seq, Start, example
from events.model import Input, Json, Label
from events.record import MAX_INTEGER
from rules.dice.source import TableDice
from rules.engine import Engine
from rules.intake import vet_action
from rules.refusals import Malformed, NotNow, Refusal
from rules.simulation.runs import Scenario
from rules.state import AnyState

MAX_RUNS, MAX_VARIATIONS, MAX_OPENING = 100_000, 8, 20
BASELINE = "As it stands"


class Variation(Input):
    name: Label | None = None
    actions: tuple[Json, ...] = Field(min_length=1, max_length=MAX_OPENING)
    """Played before the bots take over: `adjust`, `join`, `leave`, a first action. Only the last may roll dice."""


class Plan(Input):
    model_config = example(
        runs=1000,
        seed=7,
        variations=[{"name": "AR 14", "actions": [{"type": "adjust", "actor": "ogre", "set": {"natural_ar": 14}}]}],
    )
    at: Seq | None = None
    """The record to play on from. The default is the latest."""
    runs: Annotated[int, Field(ge=1, le=MAX_RUNS, strict=True)] = 1000
    """For the fight as it stands, and again for each variation."""
    seed: Annotated[int, Field(ge=0, le=MAX_INTEGER, strict=True)] | None = None
    """The same seed gives the same answer. The default is a new one."""
    variations: tuple[Variation, ...] = Field(default=(), max_length=MAX_VARIATIONS)

    @property
    def names(self) -> list[str]:
        return [BASELINE, *(each.name or f"Variation {n}" for n, each in enumerate(self.variations, 1))]

    def scenarios(self, engine: Engine[Any], state: AnyState) -> list[Scenario]:
        """The fight as it stands, then each variation."""
        openings = [(), *(tuple(map(engine.read_action, each.actions)) for each in self.variations)]
        return [Scenario(engine, state, self.seed or 0, opening) for opening in openings]

    def check(self, engine: Engine[Any], state: AnyState) -> None:
        """Raises `Refusal` unless every run can be played, however the dice fall."""
        if state.status == "closed":
            raise NotNow("encounter_closed", "The encounter was closed by then: simulate it `at` an earlier record.")
        if state.waiting:
            detail = "An action is waiting for a roll. Give the roll, or simulate `at` the record before that action."
            raise NotNow("roll_awaited", detail)
        _check_can_start(engine, state)
        for name, variation in zip(self.names[1:], self.variations, strict=True):
            try:
                _check_can_start(engine, _opened(engine, state, [*map(engine.read_action, variation.actions)]))
            except Refusal as refusal:
                refusal.detail = f"In {name!r}: {refusal.detail}"
                raise


def _opened(engine: Engine[Any], state: AnyState, opening: list[Action]) -> AnyState:
    for action in opening:
        if state.waiting:
            raise Malformed(
                "invalid_request", "Only the last action may roll dice, since what is allowed hangs on them."
            )
        if isinstance(action, Close):
            raise Malformed("invalid_request", "`close` would leave nothing to simulate.")
        before, state = state, engine.decide(state, action, TableDice(), 0).state
        vet_action(action, before, state)
    return state


def _check_can_start(engine: Engine[Any], state: AnyState) -> None:
    if state.status == "setup" and not state.waiting:
        engine.decide(state, Start(), TableDice(), 0)
