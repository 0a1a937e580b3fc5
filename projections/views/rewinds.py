"""What a rewind undid or restored, in a few words."""

from events.model import Json
from projections.views.names import display_name
from projections.views.visibility import Lens
from rules.state import AnyState
from rules.words import listed, words

_HEADLINES = {
    "start": "the start",
    "next_round": "the new round",
    "reorder": "the change of order",
    "join": "the arrival of {}",
    "join_roster": "the arrival of {}",
    "leave": "{}'s leaving",
    "adjust": "the adjustment of {}",
    "ruling": "a ruling",
}
MAX_NAMED = 3


def tell_rewound(verb: str, first: Json, state: AnyState, lens: Lens, count: int) -> str:
    """`first` is the earliest of `count` records, as the reader is shown it, and `state` the one just after it."""
    what = headline(first, state, lens)
    return what and f"{verb}: {what}{' and what followed' * (count > 1)}."


def headline(first: Json, state: AnyState, lens: Lens) -> str:
    """Such as "Kara's strike". Empty if the reader is not shown the action."""
    if not (action := first.get("action")):
        return ""
    joined = [event["combatant"] for event in first["events"] if event["type"] == "joined"]
    ids = joined or [str(action.get("actor"))]  # An imported action may hold anything.
    names = [display_name(state, id, lens.hidden) for id in ids if id in state.combatants]
    who = listed(names if len(names) <= MAX_NAMED else [names[0], f"{len(names) - 1} others"])
    kind = str(action.get("type"))
    return _HEADLINES[kind].format(who) if kind in _HEADLINES else f"{who or 'the GM'}'s {words(kind)}"
