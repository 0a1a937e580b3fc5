"""`fracas simulate`: how a fight is likely to go, from the service or straight from a file."""

from __future__ import annotations

import os
import shlex
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from integrations.phrases import read_phrase
from services.cli import files
from services.cli.failures import Failed, Mistyped
from services.cli.finding import find, path, system_of
from services.cli.options import AsJson, connected, given
from services.cli.run import DataDir
from services.cli.scenes import told_apart
from services.cli.terminal import print_json, progress, say, show, table, warn

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

POLL_SECONDS, WARN_AFTER_SECONDS = 0.25, 15

Source = Annotated[str, typer.Argument(metavar="FIGHT|FILE", help="An encounter, or a file as `new` takes it.")]
WhatIf = Annotated[
    list[str] | None,
    typer.Option(metavar="ACTIONS", help="A variation to compare: actions as `act` takes them, with ; between."),
]


def simulate(
    source: Source,
    runs: Annotated[int, typer.Option(help="For the fight as it stands, and for each variation.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same answer.")] = None,
    what_if: WhatIf = None,
    at: Annotated[int | None, typer.Option(min=1, help="Play on from this record of a fight.")] = None,
    fork: Annotated[int | None, typer.Option(metavar="RUN", help="Open this run of the last variation.")] = None,
    system: Annotated[str | None, typer.Option("--system", "-s", help="The rules, for a roster file.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Have bots play a fight out many times. A file needs no service.

    For example: fracas simulate ambush --what-if "adjust ogre set.natural_ar=14"
    """
    plan = given(runs=runs, seed=seed, at=at)
    if _is_a_file(source):
        if at or fork:
            raise Mistyped("--at and --fork are for a fight in the service. `fracas new` makes one from this file.")
        return _report(_followed(_from_file(Path(source), system, plan, what_if or [])), as_json)
    if fork is not None and not 1 <= fork <= runs:
        raise Mistyped(f"--fork takes the number of a run, from 1 to {runs}.")
    with connected(data_dir, as_json) as remote:
        view = find(remote, source)
        plan["variations"] = variations(what_if or [], system_of(remote, view), view["state"])
        where = path(view, f"/simulations/{remote.post(path(view, '/simulations'), plan)['id']}")
        try:
            _report(_followed(_from_service(remote, where)), as_json)
        except KeyboardInterrupt:
            remote.delete(where)
            raise
        if fork:
            opened = remote.post(f"{where}/forks", {"variation": len(plan["variations"]), "run": fork})
            warn("Opened ", (opened["name"], "bold"), " as ", opened["id"], ".")
    return None


def variations(typed: list[str], system: Json, state: Json) -> list[Json]:
    return [
        {"name": each[:200] or None, "actions": [read_phrase(words, system, state) for words in _phrases(each)]}
        for each in typed
    ]


def _phrases(typed: str) -> list[list[str]]:
    words = shlex.shlex(typed, posix=True, punctuation_chars=";")
    words.whitespace_split, words.commenters = True, ""
    try:
        return [list(phrase) for between, phrase in groupby(words, lambda word: word == ";") if not between]
    except ValueError as error:
        raise Mistyped(f"Cannot read --what-if {typed!r}: {str(error).lower()}.") from None


def _is_a_file(source: str) -> bool:
    """A missing file must be called that, and not looked for in the service."""
    return source == "-" or source.lower().endswith((".json", ".csv", ".tsv")) or os.path.isfile(source)  # noqa: PTH113


def _from_file(file: Path, system: str | None, plan: Json, what_if: list[str]) -> Iterator[Json]:
    from services.cli.offline import Rehearsal

    rehearsal = Rehearsal(files.read(file), system)
    return rehearsal.play(plan | {"variations": variations(what_if, rehearsal.phrasebook, rehearsal.state.dump())})


def _from_service(remote: Remote, where: str) -> Iterator[Json]:
    asked, warned = time.monotonic(), False
    while (simulation := remote.get(where))["status"] in ("waiting", "running"):
        if simulation["status"] == "waiting" and not warned and time.monotonic() > asked + WARN_AFTER_SECONDS:
            warn("No worker has taken it up yet. Is one running? Ctrl-C cancels.")
            warned = True
        yield simulation
        time.sleep(POLL_SECONDS)
    if simulation["status"] == "failed":
        raise Failed("The simulation failed. The cause is in the service's log.")
    if simulation["status"] == "cancelled":
        raise Failed(f"The simulation was cancelled after {simulation['done']:,} runs.")
    yield simulation


def _followed(looks: Iterator[Json]) -> Json:
    with progress() as bar:
        task = bar.add_task("Simulating", total=None)
        for simulation in looks:
            bar.update(task, completed=simulation["done"], total=simulation["total"])
    return simulation


def _report(simulation: Json, as_json: bool) -> None:
    if as_json:
        return print_json(simulation)
    for variation in simulation["variations"]:
        say((variation["name"], "bold"))
        show(table(["side", "wins", "95% interval", "first in", "down at the end"], _sides(variation)))
        say(_length(variation))
        say()
    return say((f"{simulation['runs']:,} runs each, with --seed {simulation['seed']}.", "dim"))


def _sides(variation: Json) -> Iterator[list[object]]:
    for side in variation["sides"]:
        members = (each for each in variation["combatants"] if each["side"] == side["side"])
        yield [
            side["side"],
            f"{side['chance']:.1%}",
            f"{side['low']:.1%} to {side['high']:.1%}",
            f"run {side['sample_run']}" if side["wins"] else "",
            ", ".join(f"{told_apart(each, variation['combatants'])} {each['down']:.0%}" for each in members),
        ]


def _length(variation: Json) -> str:
    said = []
    if rounds := variation["rounds"]:
        said.append("Rounds: median {median}; four in five take {p10} to {p90}; at most {max}.".format_map(rounds))
    if variation["draws"]:
        said.append(f"Left nobody standing: {variation['draws']:,}.")
    if variation["unfinished"]:
        said.append(f"Reached the step limit: {variation['unfinished']:,}.")
    return " ".join(said)
