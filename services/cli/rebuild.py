"""`fracas rebuild`."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Annotated

import typer

from services.cli.failures import Failed
from services.cli.options import AsJson, connected
from services.cli.run import DataDir
from services.cli.terminal import print_json, progress, say

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

POLL = 0.2


def rebuild(
    patience: Annotated[float, typer.Option(min=0, help="Stop watching after this many seconds of no progress.")] = 120,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Throw away the projections, and fold them again from the log."""
    with connected(data_dir, as_json) as remote:
        state = _watch(remote, remote.post("/rebuild"), patience)
    if as_json:
        print_json(state)
    if state["remaining"]:
        left = f"{state['remaining']} of {state['total']} encounters are still to be rebuilt"
        raise Failed(f"{left}, and none was in {patience:g} seconds. They will be once `fracas worker` runs.")
    if state["parked"]:
        raise Failed("These encounters could not be folded:", *(f"{id}: {why}" for id, why in state["parked"].items()))
    if not as_json:
        say(f"Rebuilt the projections of {state['total']:,} encounter{'s' * (state['total'] != 1)}.")


def _watch(remote: Remote, state: Json, patience: float) -> Json:
    moved = time.monotonic()
    with progress() as bar:
        task = bar.add_task("Rebuilding")
        while state["remaining"] and time.monotonic() - moved < patience:
            bar.update(task, total=state["total"], completed=state["total"] - state["remaining"])
            time.sleep(POLL)
            before, state = state, remote.get("/rebuild")
            if state["remaining"] != before["remaining"]:
                moved = time.monotonic()
    return state
