"""The GM changes an encounter's options in play."""

from collections.abc import Callable, Mapping
from typing import Any

from events.actions import Action
from events.common import Change, Event
from events.growth import stored
from events.house_rules import OptionsSet, SetOptions
from rules.common.reducers import Reducer
from rules.play import Play
from rules.refusals import NotNow
from rules.state import AnyState, S
from rules.system import System


def deciders(system: System[S]) -> Mapping[type[Action], Callable[[Play[S], Any], None]]:
    generic: Any = SetOptions
    return {generic[system.options]: set_options}


def set_options(play: Play[S], action: SetOptions[Any]) -> None:
    before = play.state.options
    after = before.but(**{name: getattr(action.options, name) for name in action.options.model_fields_set})
    was, now = before.dump(), after.dump()
    if not (
        changes := tuple(Change(name=name, was=was[name], now=now[name]) for name in now if was[name] != now[name])
    ):
        raise NotNow("no_effect", "The options are already as given.")
    play.emit(OptionsSet(options=stored(after), changes=changes))


def _options_set(state: AnyState, event: OptionsSet) -> AnyState:
    return state.but(options=type(state.options).model_validate(event.options))


REDUCERS: Mapping[type[Event], Reducer] = {OptionsSet: _options_set}
