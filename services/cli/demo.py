"""`fracas demo`: an example fight, played, rewound and forked."""

from __future__ import annotations

import sys
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from services.cli import scenes
from services.cli.failures import Mistyped
from services.cli.finding import path
from services.cli.options import connected
from services.cli.run import DataDir
from services.cli.terminal import console, say, show, text
from services.launch.greeting import pasteable
from services.runtime.settings import Settings, load_settings

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

BEAT = 0.9
"""Seconds between two records, for someone who is reading along."""


def demo(
    system: Annotated[
        str | None, typer.Argument(help="A system, `rifts`, `ambush` or `force`.", show_default="the first")
    ] = None,
    fast: Annotated[bool, typer.Option("--fast", help="Do not pause between blows.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Watch a short fight be played, rewound and forked."""
    with connected(data_dir) as remote:
        examples = remote.get("/examples")["examples"]
        systems = {each["name"]: each for each in remote.get("/systems")["systems"]}
        names = [*(name for name in systems if name in examples), *(name for name in examples if name not in systems)]
        if (name := (system or names[0]).lower()) not in names:
            raise Mistyped(f"There is no example for {system!r}: use one of {', '.join(names)}.")
        stage = Stage(
            remote, systems[examples[name]["encounter"]["system"]], 0 if fast or not sys.stdout.isatty() else BEAT
        )
        fight = stage.perform(examples[name])
        stage.invite(fight, load_settings(data_dir=data_dir), [other for other in names if other != name])


@dataclass(frozen=True)
class Stage:
    remote: Remote
    system: Json
    beat: float

    def perform(self, example: Json) -> Json:
        remote, at = self.remote, example["what_if"]["at"]
        fight = remote.post("/encounters", example["encounter"])
        self._heading(fight["name"], f"{self.system['title']}. Each number is a record in the log.")
        self._standing(fight)
        say()
        self._play(fight, example["script"])

        self._heading("Rewind", f"The GM goes back to record {at}. That is one more record: nothing is erased.")
        rewound = remote.post(path(fight, "/rewind"), {"to": at})
        scenes.show_records(remote.get(path(fight, "/log"), after=at - 1, limit=1)["records"])
        say()
        self._standing(rewound)
        scenes.show_next(rewound["state"])

        self._heading("Fork", "What if it had gone otherwise? A fork plays on from there, on its own.")
        fork = remote.post(path(fight, "/forks"), {"at": at, "name": f"What if: {fight['name']}"})
        self._play(fork, example["what_if"]["script"])

        self._heading("Compare", "A redo gives the first fight its ending back. Here are the two, side by side.")
        remote.post(path(fight, "/redo"))
        comparison = remote.get(path(fight, "/compare"), **{"with": fork["id"]})
        scenes.show_differences(comparison | {"this": {"name": "as played"}, "other": {"name": "what if"}})
        return fight

    def invite(self, fight: Json, settings: Settings, other_systems: list[str]) -> None:
        self._heading("Your turn", "Both fights are kept, and are yours to play with.")
        ideas = {
            "Read every record, the rewind too:": [["log", fight["id"]]],
            "Take back the ending, and see what else could be done:": [["undo", fight["id"]], ["act", fight["id"]]],
            "Get a link that opens them in your browser:": [["token", "--link"]],
            "Take the same tour under other rules:": [["demo", other] for other in other_systems],
        }
        for idea, commands in ideas.items():
            if commands:
                say(idea)
            for words in commands:
                console().print(text(("  " + pasteable(settings, *words), "bold")), soft_wrap=True)

    def _play(self, view: Json, script: list[Json]) -> None:
        for action in script:
            time.sleep(self.beat)
            view = self.remote.post(path(view, "/actions"), action)
            scenes.show_records([{"seq": view["seq"], "text": view["text"], "action": action}])
        say()
        self._standing(view)

    def _standing(self, view: Json) -> None:
        scenes.show_combatants(view["state"], self.system["tracks"])

    def _heading(self, title: str, explanation: str) -> None:
        say()
        rule = "─" * max(min(console().width, 80) - len(title) - 4, 0)
        show(text(("── ", "dim"), (title, "bold magenta"), (f" {rule}", "dim")))
        say((explanation, "dim"))
        say()
        time.sleep(self.beat * 2)
