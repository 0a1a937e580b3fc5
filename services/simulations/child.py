"""The process that plays the runs, so that they hold up neither the worker's event loop nor its interpreter.

It reads one slice to a line, and writes back the progress. Its input is a pipe that closes however the worker dies, and
then it ends.
"""

import os
import signal
import sys

from pydantic import BaseModel

from events.model import Json
from rules.registry import ENGINES
from rules.simulation.plans import Plan
from rules.simulation.progress import Progress, advance
from services.runtime import clock

NICENESS = 10


class Slice(BaseModel):
    plan: Plan
    state: Json
    progress: Progress
    seconds: float


def play(slice: Slice) -> Progress:
    engine = ENGINES[slice.state["system"]]
    scenarios = slice.plan.scenarios(engine, engine.system.state.model_validate(slice.state))
    return advance(scenarios, slice.plan.runs, slice.progress, clock.timer(slice.seconds))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the worker's to handle.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.nice(NICENESS)
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(play(Slice.model_validate_json(line)).model_dump_json().encode() + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
