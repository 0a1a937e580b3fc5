"""What every action carries, and the actions that all systems share."""

from collections import Counter
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import AfterValidator, ConfigDict, Field, GetJsonSchemaHandler, JsonValue, model_validator
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import CoreSchema

from events.model import Flag, Id, Input, Int, Json, Label, Meta, Note
from events.rolls import Given
from events.secrecy import GM, Many, Mark, Of, Private, Public, Sealed, Who
from events.sheets import MAX_COMBATANTS, Sheet

Seq = Annotated[int, Field(ge=1, le=2**31, strict=True)]
SheetT = TypeVar("SheetT", bound=Sheet)


def example(**fields: JsonValue) -> ConfigDict:
    """The `model_config` that gives a schema its example."""
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Action(Input):
    """Anything declared. Unless it is a `Deed`, only a GM declares it."""

    interrupts: ClassVar[bool] = False
    """Whether a GM may declare it while a prompt is open."""

    type: Public[str]
    note: Public[Note | None] = None
    """The emote, or the reason. It shows in the narration."""
    modifier: Int = 0
    """Added to each roll that the actor makes for this action, but not to damage or to staying conscious."""
    rolls: Sealed[Annotated[dict[Label, Given], Field(max_length=1000)] | None] = None
    """What the dice showed, by `purpose` or by `combatant.purpose`."""
    entropy: Sealed[Label | None] = None
    """Mixed into the server's dice, so that the server alone cannot know them in advance."""
    prompt: Public[Label | None] = None
    """The id of the prompt that this answers. The action is refused if that prompt is no longer open."""
    on_behalf_of: Public[Label | None] = None
    """Whom a bot speaks for."""
    meta: Sealed[Meta | None] = None
    expected_seq: Public[Seq | None] = None
    """The action is refused unless this is still the last record."""

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        """`type` has a default for Python's sake. On the wire it is required."""
        described = handler.resolve_ref_schema(whole := handler(schema))
        described["required"] = list(dict.fromkeys(["type", *described.get("required", ())]))
        return whole

    @property
    def roller(self) -> str | None:
        """Whose a roll is that is given under its bare purpose."""
        return getattr(self, "actor", None)

    def declared(self) -> Json:
        """The action as a client would post it."""
        return {"type": self.type} | self.model_dump(mode="json", exclude_unset=True, exclude_none=True)


class Deed(Action):
    """A combatant's own action, which their player may declare."""

    answers: ClassVar[tuple[str, ...]] = ()
    """The kinds of prompt that it answers."""
    on_turn: ClassVar[bool] = True
    """Whether it may be done on the actor's turn, with no prompt open."""
    defends: ClassVar[bool] = False
    """Whether, though done on a turn, it meets an attack. Standing orders and odds treat it as an answer."""
    gives_up: ClassVar[bool] = False
    """Whether it lets an attack land unmet. The clock chooses that last."""
    gm_judges: ClassVar[tuple[str, ...]] = ("modifier",)
    """The fields that put a number of the declarer's choosing into a sum. Under `server` dice they are the GM's."""

    actor: Who
    modifier: Annotated[Int, Of("actor")] = 0

    @property
    def is_defense(self) -> bool:
        return not self.gives_up and (self.defends or "defend" in self.answers or "impact" in self.answers)


class Pass(Deed):
    """Do nothing."""

    model_config = example(type="pass", actor="kara")
    gives_up = True
    type: Public[Literal["pass"]] = "pass"


class SupplyRoll(Deed):
    """Give the roll that a waiting action lacks."""

    model_config = example(type="roll", actor="kara", rolls={"initiative": {"total": 3}})
    answers = ("roll",)
    on_turn = False
    type: Public[Literal["roll"]] = "roll"
    actor: Who = GM
    """Whom the prompt asks. It may be left out for a roll that is the GM's own."""

    @property
    def gm_only(self) -> bool:
        return self.actor == GM


def _each_once(ids: tuple[str, ...]) -> tuple[str, ...]:
    if twice := next((id for id, times in Counter(ids).items() if times > 1), None):
        raise ValueError(f"The order names {twice!r} twice: name each combatant once.")
    return ids


Order = Annotated[Many, Field(min_length=1, max_length=MAX_COMBATANTS), AfterValidator(_each_once)]


class Start(Action):
    """Roll initiative, or take the order as given, and open round 1."""

    model_config = example(type="start")
    type: Public[Literal["start"]] = "start"
    order: Order = ()
    """Everyone who is active, first to last. No initiative is rolled."""


class NextRound(Action):
    """End the round and open the next."""

    model_config = example(type="next_round")
    type: Public[Literal["next_round"]] = "next_round"
    force: Public[Flag] = False
    """End the round even though someone could still act."""
    order: Order = ()
    """Everyone who is active, first to last. No initiative is rolled."""


class Reorder(Action):
    """Change the order, or give the turn to someone who can still act. Nobody gains attacks or seconds by it."""

    model_config = example(type="reorder", turn="kara", note="Kara was holding her action.")
    type: Public[Literal["reorder"]] = "reorder"
    order: Order = ()
    """Everyone who is active, first to last."""
    turn: Annotated[Id | None, Mark.WHO] = None
    """Who acts now. Without `order`, they move to just before whoever had the turn."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.order and not self.turn:
            raise ValueError("`reorder` needs `order`, `turn` or both.")
        return self


def _describe_joining(schema: Json, model: Any) -> None:
    """One system's `Join[Sheet]` inherits no docstring, and takes its example from that sheet's."""
    generic = model.__pydantic_generic_metadata__
    (sheet,), kind = generic["args"], model.model_fields["type"].default
    sheets = sheet.model_config["json_schema_extra"]["examples"]
    fields = {"combatants": sheets} if "combatants" in model.model_fields else {"combatant": sheets[0]}
    schema.update(description=generic["origin"].__doc__, examples=[{"type": kind, **fields}])


class Join(Action, Generic[SheetT]):
    """Add a combatant, before the fight or in the middle of it."""

    model_config = ConfigDict(json_schema_extra=_describe_joining)
    type: Public[Literal["join"]] = "join"
    note: Sealed[Note | None] = None
    on_behalf_of: Sealed[Label | None] = None
    combatant: Sealed[SheetT]


RosterWarnings = SkipJsonSchema[tuple[dict[str, str], ...]]
"""Taken and ignored, so that the answer to reading a roster can be posted on as it is."""


class JoinRoster(Action, Generic[SheetT]):
    """Add several combatants, all or none."""

    model_config = ConfigDict(json_schema_extra=_describe_joining)
    type: Public[Literal["join_roster"]] = "join_roster"
    note: Sealed[Note | None] = None
    on_behalf_of: Sealed[Label | None] = None
    combatants: Sealed[Annotated[tuple[SheetT, ...], Field(min_length=1, max_length=200)]]
    warnings: Sealed[RosterWarnings] = ()


class Leave(Action):
    """Take a combatant out of the fight. Whatever involves them ends with no effect."""

    model_config = example(type="leave", actor="ogre")
    interrupts = True
    type: Public[Literal["leave"]] = "leave"
    actor: Who


def _without_notes(values: Json) -> Json:
    """However `adjust` is told to reach them: `notes`, `sheet.notes`, or within `sheet`."""
    return {
        name: _without_notes(value) if name == "sheet" and isinstance(value, dict) else value
        for name, value in values.items()
        if name.removeprefix("sheet.") != "notes"
    }


class Adjust(Action):
    """Set, or add to, tracks and sheet values: healing, a spell, a typing mistake, a reveal."""

    model_config = example(type="adjust", actor="ogre", set={"visibility": "open"}, note="steps into the light")
    interrupts = True
    type: Public[Literal["adjust"]] = "adjust"
    note: Note | None = None
    actor: Who
    set: Annotated[dict[Label, JsonValue], Private("actor", _without_notes)] = Field(
        default_factory=dict, max_length=100
    )
    """New values. A name that is both a track and a sheet value means the track; `sheet.NAME` means the other."""
    add: dict[Label, JsonValue] = Field(default_factory=dict, max_length=100)
    """Numbers to add, after `set`."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.set and not self.add:
            raise ValueError("An adjustment needs something in `set` or `add`.")
        return self


class Ruling(Action):
    """Record the GM's word. It changes nothing."""

    model_config = example(type="ruling", note="The bridge holds, for now.")
    interrupts = True
    type: Public[Literal["ruling"]] = "ruling"
    note: Public[Annotated[str, Field(min_length=1, max_length=10_000)]]


class Close(Action):
    """End the encounter for good, and reveal its dice secret."""

    model_config = example(type="close")
    interrupts = True
    type: Public[Literal["close"]] = "close"
