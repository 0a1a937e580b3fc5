"""The commands for a fight in progress."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Annotated

import typer

from integrations.phrases import combatant_ids, phrase, read_phrase, read_rolls
from services.cli import files, scenes
from services.cli.failures import Failed, Mistyped
from services.cli.finding import find, path, system_of
from services.cli.options import AsJson, Fight, Note, connected
from services.cli.run import DataDir
from services.cli.terminal import print_json, say, warn

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

LOG_PAGE = 200

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="ACTION", help="TYPE, combatants, then FIELD=VALUE; or JSON; or - to read JSON."),
]
Rolls = Annotated[
    list[str] | None,
    typer.Option("--roll", "-r", metavar="PURPOSE=FACES", help="Dice that you rolled: 15, 3,4, total:7 or +0-+."),
]


def show(
    fight: Fight,
    at: Annotated[int | None, typer.Option(min=1, help="As it stood after this record.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show how a fight stands."""
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        report(remote, remote.get(path(view), at=at) if at else view, as_json)
        if view["previous"] and not as_json and remote.get("/me")["role"] in ("gm", "auditor"):
            for line in remote.get(path(view, "/previous"))["lines"]:
                warn(("The last fight has changed since: ", "yellow"), line)


def act(
    fight: Fight,
    words: Words = None,
    roll: Rolls = None,
    note: Note = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Declare an action, or with none, list the choices.

    For example: fracas act ambush strike kara ogre weapon=sword -r strike=15
    """
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        if not words:
            if roll or note:
                raise Mistyped("Say which action the roll or the note is for.")
            return _show_choices(remote, view, as_json)
        action = read_action(remote, view, words)
        for field, value in {"rolls": read_rolls(roll or []), "note": note}.items():
            if value and action.setdefault(field, value) != value:
                raise Mistyped(f"{field} is given twice.")
        return tell(remote.post(path(view, "/actions"), action), action.get("note"), as_json)


def autoplay(
    fight: Fight,
    who: Annotated[list[str], typer.Argument(metavar="WHO...", help="Combatants, or whole sides.")],
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Have bots play for some combatants, until someone else is awaited or the round ends."""
    with connected(data_dir, as_json) as remote:
        before = find(remote, fight)
        ids = dict.fromkeys(id for name in who for id in _meant(name, before["state"]))
        view = remote.post(path(before, "/autoplay"), {"combatants": list(ids)})
        if as_json:
            return print_json(view)
        seq = before["seq"]
        while seq < view["seq"]:
            page = remote.get(path(view, "/log"), after=seq, limit=min(view["seq"] - seq, LOG_PAGE))
            if not page["records"]:
                raise Failed(f"The bots played to record {view['seq']}, but the log has since lost its last records.")
            seq += scenes.show_records(page["records"])
    if seq == before["seq"]:
        say("None of them has a move to make.")
    return scenes.show_next(view["state"])


def _meant(name: str, state: Json) -> list[str]:
    """A combatant, or else everyone on the side of that name."""
    everyone = state["combatants"]
    if (id := combatant_ids(name, state)) in everyone:
        return [id]
    return [id for id, each in everyone.items() if each.get("side", "").casefold() == name.casefold()] or [name]


def report(remote: Remote, view: Json, as_json: bool) -> None:
    if as_json:
        return print_json(view)
    scenes.show_title(view)
    say()
    scenes.show_combatants(view["state"], system_of(remote, view)["tracks"])
    say()
    if view.get("clock_stopped"):
        say("The clock has stopped, until someone acts.")
    scenes.show_next(view["state"])
    return scenes.show_to_carry(view)


def tell(outcome: Json, note: str | None, as_json: bool) -> None:
    if as_json:
        return print_json(outcome)
    scenes.show_records([{"seq": outcome["seq"], "text": outcome["text"], "action": {"note": note}}])
    scenes.show_next(outcome["state"])
    return scenes.show_to_carry(outcome)


def read_action(remote: Remote, view: Json, words: list[str]) -> Json:
    if words[0] == "-" or words[0].lstrip().startswith("{"):
        action = files.as_json(files.read(files.STANDARD) if words[0] == "-" else os.fsencode(words[0]))
        if not isinstance(action, dict) or words[1:]:
            raise Mistyped('An action in JSON is one object, in one argument, such as \'{"type": "start"}\'.')
        return action
    system, state = system_of(remote, view), view["state"]
    action = read_phrase(words, system, state)
    awaited = [prompt["combatant"] for prompt in state["prompts"]] or [state["turn"]]
    is_deed = system["actions"].get(action["type"], {}).get("x-by") == "combatant"
    if "actor" not in action and system["actions"].get(action["type"], {}).get("x-by") == "player":
        own = remote.get("/me")["combatants"]  # Whoever is awaited would be a bad guess at who concedes.
        return action | {"actor": own[0]} if len(own) == 1 else action
    if is_deed and "actor" not in action and len(awaited) == 1 and awaited[0]:
        # The actor is a guess from this record, so the action must not land on a later one.
        return {"actor": awaited[0], "expected_seq": view["seq"]} | action
    return action


def _show_choices(remote: Remote, view: Json, as_json: bool) -> None:
    answer = remote.get(path(view, "/choices"))
    if as_json:
        return print_json(answer)
    scenes.show_next(view["state"])
    rolls = (prompt for prompt in view["state"]["prompts"] if prompt["kind"] == "roll")
    for line in [*map(phrase, answer["choices"]), *(f"roll {p['combatant']} -r {p['purpose']}=FACES" for p in rolls)]:
        say(f"  {line}")
    return None
