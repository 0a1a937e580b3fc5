"""The commands that correct an old record, and keep what came after."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from integrations.phrases import read_phrase, read_rolls
from services.cli import scenes
from services.cli.failures import Mistyped
from services.cli.finding import find, path, system_of
from services.cli.options import AsJson, Fight, Note, connected, given
from services.cli.play import Rolls, Words, read_action
from services.cli.run import DataDir
from services.cli.terminal import print_json, say

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

Preview = Annotated[bool, typer.Option("--preview", help="Say what would change, and write nothing.")]


def amend(
    fight: Fight,
    record: Annotated[int, typer.Argument(min=1, metavar="RECORD", help="Its number, as `fracas log` shows it.")],
    words: Words = None,
    roll: Rolls = None,
    before: Annotated[bool, typer.Option("--before", help="Put ACTION before the record, not in its place.")] = False,
    strike_out: Annotated[bool, typer.Option("--strike-out", help="Take the record out.")] = False,
    preview: Preview = False,
    note: Note = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Correct an old record's dice, fields or whole action, and keep what came after.

    For example: fracas amend ambush 3 -r strike=15, or: fracas amend ambush 3 target=goblin
    """
    if strike_out == bool(words or roll) or (before and not words):
        raise Mistyped("Give one correction: --roll, FIELD=VALUE, an action, --before with an action, or --strike-out.")
    rolls = read_rolls(roll or [])
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        if words:
            action = _new_action(remote, view, record, words, before)
            if rolls and action.setdefault("rolls", rolls) != rolls:
                raise Mistyped("rolls is given twice.")
            correction: Json = {"before" if before else "actions": [action]}
        else:
            correction = {"actions": []} if strike_out else {"rolls": rolls}
        asked = {"record": record, **correction, **given(note=note, preview=preview or None)}
        _tell(remote.post(path(view, "/amendments"), asked), preview, as_json)


def carry(
    fight: Fight,
    first: Annotated[int | None, typer.Option("--from", min=1, help="Skip the old records before this one.")] = None,
    give_up: Annotated[bool, typer.Option("--give-up", help="Carry none of what is left.")] = False,
    preview: Preview = False,
    note: Note = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Go on from where a correction stopped."""
    if first and give_up:
        raise Mistyped("Give --from or --give-up, not both.")
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        if not first and not give_up and view["to_carry"]:
            first = view["to_carry"]["from"]
        asked = {"from": first, "expected_seq": view["seq"], **given(note=note, preview=preview or None)}
        _tell(remote.post(path(view, "/carry"), asked), preview, as_json)


def _new_action(remote: Remote, view: Json, record: int, words: list[str], before: bool) -> Json:
    """Words that begin with FIELD=VALUE change the old action. Any others are an action at that point in the fight."""
    old = remote.get(path(view, f"/log/{record}"))["record"].get("action", {})
    then = remote.get(path(view), at=max(record - 1, 1))
    if before or "=" not in words[0] or words[0].lstrip().startswith("{"):
        return read_action(remote, then, words)
    changes = read_phrase([old.get("type", ""), *words], system_of(remote, view), then["state"])
    merged = {name: old[name] | value for name, value in changes.items() if type(value) is type(old.get(name)) is dict}
    return {name: value for name, value in old.items() if name != "rolls"} | changes | merged


def _tell(view: Json, preview: bool, as_json: bool) -> None:
    if as_json:
        return print_json(view)
    report = view["amendment"]
    if preview:
        say(report["text"])
    else:
        scenes.show_records([{"seq": report["seq"], "text": report["text"]}])
    for each in report["dropped"]:
        say((f"      Dropped record {each['from']}: {each['detail']}", "dim"))
    if preview:
        return say(("This is a preview: nothing was written.", "dim"))
    scenes.show_next(view["state"])
    return scenes.show_to_carry(view)
