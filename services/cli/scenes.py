"""How a fight looks in a terminal: its state, its records, and the difference between two."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from events.secrecy import GM
from services.cli.terminal import say, show, table, text

if TYPE_CHECKING:
    from rich.text import Text

    from services.cli.remote import Json

_BAR = 8
_STANDS_OUT = ("rewind", "undo", "redo", "amend", "carry", "fork", "import", "adjust", "ruling")


def show_title(view: Json) -> None:
    state = view["state"]
    stage = f"round {state['round']}" if state["status"] == "active" else state["status"]
    say((view["name"], "bold"), f"  {view['id']}")
    facts = [state["system"], f"{view['dice']['mode']} dice", stage, f"record {view['seq']}"]
    if parent := view["parent"]:
        facts.append(f"fork of {parent['id']} at {parent['seq']}")
    if previous := view["previous"]:
        facts.append(f"sequel to {previous['id']}")
    facts += [*(f"goes on in {id}" for id in view["next"]), *["archived"] * view["archived"]]
    say((", ".join(facts), "dim"))


def show_combatants(state: Json, tracks: Sequence[str]) -> None:
    """In the order of play. A veiled combatant has only a word for their health."""
    everyone = [state["combatants"][id] for id in dict.fromkeys([*state["order"], *state["combatants"]])]
    tracks = [track for track in tracks if any(each.get(track) is not None for each in everyone)]
    sides = ["side"] if any(each.get("side", each["id"]) != each["id"] for each in everyone) else []
    pools = ["pools"] if any(each.get("pools") for each in everyone) else []
    turn = None if state["decided"] else state["turn"]
    rows = [
        [
            text(("> " if each["id"] == turn else "  ", "bold"), each["id"]),
            (each["name"], "bold" if each["status"] == "active" else "dim"),
            *(each.get(side, "") for side in sides),
            *(_track(each, track, bar=track == tracks[0]) for track in tracks),
            *(_pools(each) for _ in pools),
            _condition(each),
        ]
        for each in everyone
    ]
    if rows:
        numbers = [*map(words, tracks)]
        show(table(["  id", "name", *sides, *numbers, *pools, "condition"], rows, whole=numbers))
    for hold in state["entanglements"]:
        say(f"{_name(state, hold['holder'])} holds {_name(state, hold['held'])} ({words(hold['kind'])}).")
    for lock in state["locks"]:
        say(f"{_name(state, lock['attacker'])} and {_name(state, lock['defender'])} are in a lock.")


def show_next(state: Json) -> None:
    """What play is waiting for."""
    if state["decided"]:
        winner = state["winner"]
        say((f"The fight is decided, for {_name(state, winner)}." if winner else "The fight is decided.", "bold"))
    for line in _awaited(state):
        say((line, "cyan"))


def show_to_carry(view: Json) -> None:
    if rest := view.get("to_carry"):
        left = "1 action is" if rest["left"] == 1 else f"{rest['left']} actions are"
        say((f"{left} left to carry, from record {rest['from']}: fracas carry {view['id']}", "yellow"))


def show_records(records: Iterable[Json], *, authors: bool = False) -> int:
    """Prints each as it comes, and says how many there were."""
    shown = 0
    for record in records:
        grid = table(["", ""], [[(f"{record['seq']:>4}", "dim"), _told(record, authors=authors)]])
        grid.columns[0].no_wrap = True
        show(grid)
        shown += 1
    return shown


def show_differences(comparison: Json) -> None:
    rows = [
        (who, words(field), _value(values["this"]), _value(values["other"]))
        for who, fields in [*comparison["combatants"].items(), ("(fight)", comparison["state"])]
        for field, values in fields.items()
    ]
    if not rows:
        return say("They stand exactly alike.")
    shown = [("" if at and rows[at - 1][0] == row[0] else (row[0], "bold"), *row[1:]) for at, row in enumerate(rows)]
    return show(table(["who", "what", comparison["this"]["name"], comparison["other"]["name"]], shown))


def narration(told: str, note: str | None) -> Text:
    """The note, which ends the narration, is set apart."""
    quoted = f'"{note}"' if note and told.endswith(f'"{note}"') else ""
    return text(told.removesuffix(quoted), (quoted, "italic green"))


def when(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")


def words(name: str) -> str:
    return name.replace("_", " ")


def _told(record: Json, *, authors: bool) -> Text:
    if "text" not in record:
        return text(("(nothing that this seat may see)", "dim"))
    action = record.get("action", {})
    line = narration(record["text"], action.get("note"))
    if amendment := record.get("amendment"):
        old = amendment.get("carried_from") or amendment.get("replaces")
        line = text((f"(was {old}) " if old else "(added) ", "yellow"), line)
    if record.get("undone"):
        line = text(("(undone) ", "red"), line)
        line.stylize("dim")
    elif action.get("type") in _STANDS_OUT:
        line.stylize_before("yellow")
    if authors:
        by = record["by"]
        speaker = f" for {action['on_behalf_of']}" if action.get("on_behalf_of") else ""
        line = (
            text((f"{when(record['time'])}, {by['label'] or by['seat']} ({by['role']}){speaker}", "dim")) + "\n" + line
        )
    return line


def _awaited(state: Json) -> Iterator[str]:
    for prompt in state["prompts"]:
        who = "The GM" if prompt["combatant"] == GM else _name(state, prompt["combatant"])
        if prompt["kind"] == "roll":
            yield f"{who} must roll {prompt.get('formula') or 'the dice'} for {prompt['purpose']}."
        else:
            yield f"{who} must answer: {', '.join(prompt.get('options') or [prompt['kind']])}."
    if state["prompts"] or state["decided"]:
        return
    if state["status"] != "active":
        yield "The encounter is closed." if state["status"] == "closed" else "The fight has not started."
    elif state["turn"]:
        yield f"It is {_name(state, state['turn'])}'s turn."
    else:
        yield "Play is waiting on the GM." if state["waiting_on_gm"] else "The round is over."


def _track(combatant: Json, track: str, *, bar: bool) -> Text:
    if (now := combatant.get(track)) is None:
        return text("")
    full = combatant.get("sheet", {}).get(track)
    if not full:
        return text(now)
    filled = min(max(-(-now * _BAR // full), 0), _BAR)
    color = "green" if filled > _BAR / 2 else "yellow" if filled > _BAR / 4 else "red"
    drawn = [("█" * filled, color), ("░" * (_BAR - filled) + " ", "dim")] if bar else []
    return text(*drawn, f"{now}/{full}")


def _pools(combatant: Json) -> str:
    pools = combatant.get("pools", {})
    return ", ".join(f"{name} {left}/{combatant['sheet']['pools'].get(name, left)}" for name, left in pools.items())


def _borne(condition: Json) -> str:
    """Such as "dazzled (to the end of round 2)"."""
    turns, round = condition.get("turns_left"), condition.get("last_round")
    ends = (turns and f"{turns} more turn{'s' * (turns > 1)}", round and f"to the end of round {round}")
    details = ", ".join(filter(None, (" or ".join(filter(None, ends)), condition.get("secret") and "secret")))
    return f"{condition['name']} ({details})" if details else str(condition["name"])


def _condition(combatant: Json) -> Text:
    active = combatant["status"] == "active"
    marks = [words(name) for name, value in combatant.items() if value is True]
    marks += [combatant["visibility"]] if combatant["visibility"] != "open" else []
    marks += [f"{len(waiting)} incoming"] if (waiting := combatant.get("incoming")) else []
    marks += map(_borne, combatant.get("conditions", ()))
    marks += ["bot"] if combatant.get("sheet", {}).get("bot") else []
    state = (combatant["health"], "") if active else (combatant["status"], "red")
    return text(state, *(f", {mark}" for mark in marks))


def _name(state: Json, id: str) -> str:
    """A side's name is its own."""
    return told_apart(state["combatants"][id], state["combatants"].values()) if id in state["combatants"] else id


def told_apart(combatant: Json, everyone: Iterable[Json]) -> str:
    """Namesakes are shown with their ids, as in the narration."""
    bearers = sum(each["name"].casefold() == combatant["name"].casefold() for each in everyone)
    return f"{combatant['name']} ({combatant['id']})" if bearers > 1 else str(combatant["name"])


def _value(value: object) -> str:
    match value:
        case None | []:
            return "-"
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_value, value))
        case dict():
            return json.dumps(value, ensure_ascii=False)
    return str(value)
