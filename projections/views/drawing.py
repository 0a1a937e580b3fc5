"""A system's `Display`, with its defaults filled in, as `GET /v1/systems` gives it."""

from typing import Annotated, Any, Literal, cast, get_args

from pydantic import Field, with_config
from typing_extensions import TypedDict

from events.actions import Action, Deed, Start, SupplyRoll
from events.effects import ApplyEffect
from events.notices import Notice
from events.secrecy import naming_fields
from rules.display import Tie
from rules.engine import type_name
from rules.state import Combatant
from rules.system import System
from rules.words import capitalized, words

_COMMON_TIES = (
    Tie("hold", "entanglements", "holder", "held", "score", ("kind",)),
    Tie("lock", "locks", "attacker", "defender"),
)
_BUDGET = "_left"


class Reading(TypedDict):
    label: str
    path: str
    """Dotted, from a combatant. A veiled one may lack it."""


class Bar(Reading):
    full: str
    """The path of its full value. Where both lead to maps, as for pools, there is a bar for each key."""


class TieSource(TypedDict):
    """Where the state keeps something that joins two combatants. `source` and the rest name fields of one entry."""

    kind: Literal["blow", "hold", "lock"]
    at: str
    """A field of the state that holds one entry, or a list of them."""
    source: str
    target: str | None
    """Null when `at` is a field of each combatant, who is then the target."""
    score: str | None
    names: tuple[str, ...]
    """What it is called: the first of these that has a value, or else its `kind`."""


class Drawing(TypedDict):
    bars: list[Bar]
    pips: list[Reading]
    """What is left to spend in this round."""
    conditions: list[Reading]
    """Shown unless null, false, 0, empty or `none`."""
    traits: list[Reading]
    """Shown unless null or false."""
    ties: list[TieSource]
    near: str | None
    """The field of a combatant that lists who is in melee range."""
    weapons: str | None
    """The path of a combatant's weapons, each of which has an `id`."""


ActionSchema = TypedDict(
    "ActionSchema",
    {
        "x-by": Literal["gm", "combatant", "player"],
        "x-combatants": Annotated[tuple[str, ...], Field(description="The fields that take ids.")],
        "x-weapons": Annotated[tuple[str, ...], Field(description="The fields that name one of the actor's weapons.")],
        "x-rolls": Annotated[tuple[str, ...], Field(description="What its actor, or else everyone, may roll.")],
        "x-gm": Annotated[tuple[str, ...], Field(description="The fields that are the GM's under `server` dice.")],
        "x-no-defense": Annotated[bool, Field(description="Whether, as an answer, it does not try to stop anything.")],
    },
)
with_config(extra="allow")(ActionSchema)  # The rest is the action's JSON Schema.


def drawing(system: System[Any]) -> Drawing:
    display = system.display
    _, combatant = get_args(system.state.model_fields["combatants"].annotation)
    drawn = {*Combatant.model_fields, *system.tracks, display.near, *(t.at for t in display.blows if not t.target)}
    rest = [name for name in combatant.model_fields if name not in drawn]
    return {
        "bars": [
            {"label": capitalized(words(name)), "path": name, "full": display.full.get(name, f"sheet.{name}")}
            for name in (*system.tracks, "pools")
        ],
        "pips": [
            {"label": capitalized(words(name.removesuffix(_BUDGET))), "path": name}
            for name in rest
            if name.endswith(_BUDGET)
        ],
        "conditions": [{"label": words(name), "path": name} for name in rest if not name.endswith(_BUDGET)],
        "traits": [{"label": words(name), "path": f"sheet.{name}"} for name in display.traits],
        "ties": [cast(TieSource, tie._asdict()) for tie in (*display.blows, *_COMMON_TIES)],
        "near": display.near,
        "weapons": "sheet.weapons" if "weapons" in system.sheet.model_fields else None,
    }


def action_schema(system: System[Any], action: type[Action]) -> ActionSchema:
    keywords: ActionSchema = {
        "x-by": "combatant" if issubclass(action, Deed) else "player" if issubclass(action, Notice) else "gm",
        "x-combatants": naming_fields(action),
        "x-weapons": tuple(name for name in system.display.weapon_fields if name in action.model_fields),
        "x-rolls": purposes_of(system, action),
        "x-gm": getattr(action, "gm_judges", ()),
        "x-no-defense": getattr(action, "gives_up", False) or action in system.display.no_defense,
    }
    return cast(ActionSchema, action.model_json_schema() | keywords)


def purposes_of(system: System[Any], action: type[Action]) -> tuple[str, ...]:
    if action in system.display.rolls:
        return system.display.rolls[action]
    if issubclass(action, ApplyEffect):
        return "damage", "heal"
    name = "initiative" if action is Start else type_name(action)
    return (name,) if name in system.purposes and action is not SupplyRoll else ()
