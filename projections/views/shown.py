"""The types of what a viewer is shown. A `Lens` gives plain JSON, so each says which models that JSON follows."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from pydantic import Field, GetPydanticSchema, create_model, with_config
from typing_extensions import TypeAliasType, TypedDict

from events.common import of_sheet
from events.model import Json
from events.record import Record
from events.rolls import Roll
from events.secrecy import Public
from events.sequels import Sequel
from events.timeline import TIMELINE_EVENTS, DiceMode
from projections.fold.deadlines import Due
from rules.creation import creation_model
from rules.engine import Engine
from rules.registry import ENGINES


def follows(kind: Callable[[], Any]) -> GetPydanticSchema:
    """Marks plain JSON with the type that describes it, which is made only when a schema is asked for."""
    made = cache(kind)
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(made()))


def as_object(row: Any) -> Any:
    """Describes what a NamedTuple's `_asdict` gives."""
    make: Any = TypedDict
    return make(row.__name__, get_type_hints(row, include_extras=True))


class SystemModels(NamedTuple):
    """All that one system adds to the API."""

    creation: Any
    sequel: Any
    state: Any
    actions: tuple[Any, ...]
    events: tuple[Any, ...]

    def union(self) -> Any:
        return reduce(or_, (self.creation, self.sequel, self.state, *self.actions, *self.events))


@cache
def models_of(engine: Engine[Any]) -> SystemModels:
    literal: Any = Literal
    public: Any = Public
    name = literal[engine.system.name]
    return SystemModels(
        create_model("NewEncounter", __base__=creation_model(engine), system=name),
        create_model("NewSequel", __base__=of_sheet(Sequel, engine.system.sheet)),
        create_model("State", __base__=engine.system.state, system=public[name], waiting_on_gm=Public[bool]),
        tuple(engine.actions.values()),
        tuple(engine.events.values()),
    )


def _of_any_system(name: str, part: Callable[[SystemModels], Iterable[Any]], *more: Any) -> GetPydanticSchema:
    def union() -> Any:
        alias: Any = TypeAliasType
        members = (member for engine in ENGINES.values() for member in part(models_of(engine)))
        return alias(name, Annotated[reduce(or_, (*more, *members)), Field(title=name)])

    return follows(union)


CreationJson = Annotated[Json, _of_any_system("NewEncounter", lambda models: [models.creation])]
SequelJson = Annotated[Json, _of_any_system("NewSequel", lambda models: [models.sequel])]
StateJson = Annotated[Json, _of_any_system("State", lambda models: [models.state])]
ActionJson = Annotated[Json, _of_any_system("Action", lambda models: models.actions)]
EventJson = Annotated[Json, _of_any_system("Event", lambda models: models.events, *TIMELINE_EVENTS.values())]
RollJson = Annotated[Json, follows(lambda: Roll)]


class DiceView(TypedDict):
    mode: DiceMode
    commitment: str
    secret: str | None
    """Null until the encounter is closed."""


ToCarry = TypedDict(
    "ToCarry",
    {
        "from": Annotated[int, Field(description="The old record that the correction stopped at.")],
        "next": Annotated[int | None, Field(description="The one after it, from which to carry so as to skip it.")],
        "left": Annotated[int, Field(description="How many are left, that one included.")],
        "detail": Annotated[str | None, Field(description="Why it stopped. Null for a player or a spectator.")],
    },
)


class MomentView(TypedDict):
    seq: int
    hash: str
    time: str
    dice: DiceView
    deadline: int | None
    turn_deadline: int | None
    clock_stopped: bool
    """Whether the clock has stopped, as no person has acted for a whole round."""
    due: list[Annotated[Json, follows(lambda: as_object(Due))]]
    """When the clock will answer each open question. `prompt` is null for a turn, and `combatant` for a new round."""
    meta: Mapping[str, str]
    imported: bool
    can_undo: bool
    can_redo: bool
    to_carry: ToCarry | None
    """What a correction has left for `carry`. Until that is null, bots and the clock wait."""
    state: StateJson


@with_config(json_schema_extra={"required": ["seq", "hash"]}, use_attribute_docstrings=True)
class LogRecord(Record):
    """For a player, a record with nothing to show has only `seq` and `hash`."""

    rolls: list[RollJson]
    events: list[EventJson]
    text: str
    round: int
    """Just after the record."""
    undone: bool
    undid: list[int]
    """On a rewind: the actions that it undid."""
    restored: list[int]
    """On a rewind: the actions that it brought back."""
    undid_spans: list[list[int]]
    """With `spans=true`, in place of `undid`: the first and last seq of each unbroken run."""
    restored_spans: list[list[int]]
    """Likewise, in place of `restored`."""


RecordJson = Annotated[Json, follows(lambda: LogRecord)]
