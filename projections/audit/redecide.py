"""One record decided again, from the moment before it and its own dice."""

from collections.abc import Iterator, Sequence
from typing import Any

from events.checks import MakeCheck
from events.common import Event
from events.formula import Formula
from events.growth import stored
from events.model import Json
from events.record import FORMAT, GIVEN, Record, canonical, track_rolls
from events.rolls import Roll, Source
from events.timeline import (
    Fork,
    Forked,
    Imported,
    Noted,
    Parent,
    Rewind,
    Rewound,
    SecretRevealed,
    SetDeadlines,
    is_action,
)
from projections.audit.campaign import first_events_alone
from projections.audit.dice import possible
from projections.audit.report import Fault
from projections.fold.moment import Moment
from rules.creation import first_events, read_creation
from rules.dice.source import Dice, TableDice
from rules.lifting import lifted
from rules.permissions import may_declare, may_give_modifier, reserved_field, takes_given_rolls
from rules.system import System


class RecordedDice:
    """Hands back, in order, the rolls of a record that no person gave."""

    def __init__(self, rolls: Sequence[Json]) -> None:
        self.source: Source = rolls[0]["source"] if rolls else "server"
        self._rolls = iter(rolls)

    def throw(self, formula: Formula) -> tuple[int, ...]:
        roll = next(self._rolls, None)
        if not roll or roll["formula"] != formula.text or not possible(roll):
            raise Fault(f"The rules call for a roll of {formula.text}, which was neither given nor recorded.")
        return tuple(roll["faces"])


def check_author(before: Moment | None, record: Record) -> None:
    """What a role may declare. A file does not say whose combatants are whose, so that much goes unchecked."""
    role, declared = record["by"]["role"], record["action"]
    model = before.engine.actions.get(declared["type"]) if before and _is_decided(record) else None
    if not may_declare(role, model):
        raise Fault(f"Its author has the role `{role}`, which cannot declare `{declared['type']}`.")
    if before and declared.get("modifier") and not may_give_modifier(role, before.setting.dice):
        raise Fault("It has a `modifier` that is not the GM's, in an encounter with the server's dice.")
    is_check = before and model and issubclass(model, MakeCheck)
    if before and is_check and (name := reserved_field(role, before.setting.dice, before.engine.read_action(declared))):
        raise Fault(f"It gives `{name}`, which only a GM may.")


def check_outcome(system: System[Any], before: Moment | None, record: Record) -> None:
    """Raises `Fault` if the outcome differs, and `Refusal` or `ValidationError` if there would be none."""
    declared = record["action"]
    if before and declared.get("expected_seq") not in (None, record["seq"] - 1):
        raise Fault("Its `expected_seq` is not the record before it, so it would have been refused.")
    expected = _played(before, record) if before and _is_decided(record) else outcome(_about_the_log(before, record))
    events = record["events"] if record["format"] == FORMAT else [lifted(system, event) for event in record["events"]]
    recorded = {"rolls": record["rolls"], "events": events, "answers": record.get("answers")}
    check_same(recorded, expected)


def check_same(recorded: Json, expected: Json) -> None:
    if canonical(recorded) != canonical(expected):
        for difference in _differences(_without_tabletops(recorded), _without_tabletops(expected), ""):
            raise Fault(difference)


def _is_decided(record: Record) -> bool:
    """Whether the system's engine gave its events."""
    return is_action(record) or record["events"][0]["type"] == "remarked"


def _played(before: Moment, record: Record) -> Json:
    action = before.engine.read_action(record["action"])
    if action.rolls and not takes_given_rolls(before.setting.dice):
        raise Fault("It gives `rolls`, in an encounter where the server makes every roll.")
    made = [roll for roll in record["rolls"] if roll["source"] not in GIVEN]
    recorded = RecordedDice(track_rolls(record) + made)
    dice: Dice = TableDice(recorded) if before.setting.dice == "table" and not made else recorded
    decision = before.engine.decide(before.state, action, dice, record["seq"])
    return outcome(decision.events, decision.rolls, decision.answers)


def _about_the_log(before: Moment | None, record: Record) -> Sequence[Event]:
    how = record["action"]["type"]
    asked = {name: value for name, value in record["action"].items() if name != "type"}
    match before, how:
        case None, "create":
            return first_events(read_creation(asked), RecordedDice(track_rolls(record)))
        case None, "sequel":
            return first_events_alone(record, RecordedDice(track_rolls(record)))
        case Moment(), "rewind":
            return [Rewound(how=how, to=Rewind.model_validate(asked).to)]
        case Moment() as moment, "undo" | "redo":
            Noted.model_validate(asked)
            if not (to := moment.undo_to if how == "undo" else moment.redo and moment.redo[-1]):
                raise Fault(f"There was nothing to {how}.")
            return [Rewound(how=how, to=to)]
        case Moment() as moment, "fork" if record["events"][0]["type"] == "forked":
            # Its default name, its deadline and its parent's id come from the parent, which is not in the file.
            fork, event = Fork.model_validate(asked), Forked.model_validate(record["events"][0])
            parent = Parent(id=event.parent.id, seq=fork.at or moment.seq, hash=moment.hash)
            if parent.seq != moment.seq:
                raise Fault(f"It forks at record {fork.at}, which is not the one before it.")
            return [event.but(name=fork.name or event.name, parent=parent)]
        case Moment(setting=setting), "set_deadlines":
            return [SetDeadlines.model_validate(asked).over(setting.deadline, setting.turn_deadline)]
        case Moment(), "reveal_secret":
            Noted.model_validate(asked)
            return [SecretRevealed()]
        case Moment(), "import" if not asked:
            return [Imported()]
    raise Fault(f"This `{how}` does not lead to `{record['events'][0]['type']}`.")


def outcome(events: Sequence[Event], rolls: Sequence[Roll] = (), answers: str | None = None) -> Json:
    return {"rolls": [*map(stored, rolls)], "events": [*map(stored, events)], "answers": answers}


def _without_tabletops(value: Any) -> Any:
    """An action keeps only the faces of a tabletop's roll, so deciding it again makes that a `table` roll."""
    if isinstance(value, list):
        return [_without_tabletops(item) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("faces"), list) and value.get("source") in GIVEN:
        return value | {"source": "table"}
    return {name: _without_tabletops(item) for name, item in value.items()}


def _differences(recorded: Any, expected: Any, path: str) -> Iterator[str]:
    if isinstance(recorded, dict) and isinstance(expected, dict) and recorded.keys() == expected.keys():
        for name in expected:
            yield from _differences(recorded[name], expected[name], f"{path}.{name}".lstrip("."))
    elif isinstance(recorded, list) and isinstance(expected, list):
        for position, (ours, theirs) in enumerate(zip(recorded, expected, strict=False)):
            yield from _differences(ours, theirs, f"{path}.{position}")
        if len(recorded) != len(expected):
            yield f"`{path}` has a length of {len(recorded)}, and the rules give {len(expected)}."
    elif canonical(recorded) != canonical(expected):
        yield f"`{path}` is {_brief(recorded)}, and the rules give {_brief(expected)}."


def _brief(value: Any) -> str:
    if isinstance(value, dict) and isinstance(value.get("type"), str):
        return f"a `{value['type'][:40]}` with {', '.join(sorted(value.keys() - {'type'}))[:120] or 'no fields'}"
    text = canonical(value).decode()
    return text if len(text) <= 80 else text[:77] + "..."
