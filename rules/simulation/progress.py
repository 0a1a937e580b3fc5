"""Many runs, played a slice at a time. All that is kept is counts, so the slicing cannot change the answer."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from events.model import Json
from rules.simulation.runs import Scenario, moves
from rules.state import AnyState


class Fate(BaseModel):
    name: str
    side: str
    down: int = 0


class Wins(BaseModel):
    count: int = 0
    first_run: int | None = None


class Tally(BaseModel):
    """How the runs of one variation have ended."""

    runs: int = 0
    wins: dict[str, Wins] = {}
    draws: int = 0
    unfinished: int = 0
    rounds: dict[int, int] = {}
    """How many were decided in each round."""
    fates: dict[str, Fate] = {}

    def count(self, end: AnyState, round: int) -> None:
        self.runs += 1
        for id, combatant in end.combatants.items():
            if combatant.status != "left":
                if id not in self.fates:
                    self.fates[id] = Fate(name=combatant.name, side=combatant.side)
                    self.wins.setdefault(combatant.side, Wins())
                self.fates[id].down += not combatant.active
        if not end.decided:
            self.unfinished += 1
            return
        self.rounds[round] = self.rounds.get(round, 0) + 1
        if end.winner is None:
            self.draws += 1
        else:
            wins = self.wins[end.winner]
            wins.count, wins.first_run = wins.count + 1, wins.first_run or self.runs


class Pause(BaseModel):
    """A run that a slice ended in the middle of."""

    step: int
    state: Json


class Progress(BaseModel):
    tallies: list[Tally]
    """One for each variation. They take turns, so that a simulation cut short still compares like with like."""
    pause: Pause | None = None
    actions: int = 0

    @classmethod
    def fresh(cls, variations: int) -> "Progress":
        return cls(tallies=[Tally() for _ in range(variations)])

    @property
    def done(self) -> int:
        return sum(tally.runs for tally in self.tallies)


def advance(scenarios: Sequence[Scenario], runs: int, progress: Progress, enough: Callable[[], bool]) -> Progress:
    """Plays on until each scenario has had its runs, or until `enough` says so. It always gets somewhere."""
    progress = progress.model_copy(deep=True)
    while (done := progress.done) < runs * len(scenarios):
        _play_run(scenarios[done % len(scenarios)], progress.tallies[done % len(scenarios)], progress, enough)
        if progress.pause or enough():
            break
    return progress


def _play_run(scenario: Scenario, tally: Tally, progress: Progress, enough: Callable[[], bool]) -> None:
    state, step = scenario.state, 0
    if pause := progress.pause:
        state, step, progress.pause = scenario.engine.system.state.model_validate(pause.state), pause.step, None
    round = state.round
    for move in moves(scenario, tally.runs + 1, state, step):
        progress.actions += move.next_step - move.step
        # Where turns go round by themselves, the last blow may open a round in which nothing then happens.
        round, state = max(state.round, move.decision.state.round - 1, 1), move.decision.state
        if not state.decided and move.step >= len(scenario.opening) and enough():
            progress.pause = Pause(step=move.next_step, state=state.dump())
            return
    tally.count(state, round)
