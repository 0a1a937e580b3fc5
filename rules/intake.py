"""The one place that runs the `new_only` checks of `events.intake`. Verifying and importing never come here."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from events.actions import Action, Adjust
from events.intake import NEW_INPUT, has_new_only_checks
from events.model import Input
from rules.faults import faults
from rules.refusals import Malformed
from rules.state import AnyState
from rules.words import Path


def vet(given: Input, was: Input | None = None, *, at: Path = ()) -> None:
    """Raises `Malformed` for a sheet, an action or a creation that new input may not be. What `was` had is let be."""
    if errors := _errors(given):
        old = {error["msg"] for error in _errors(was)} if was else set()
        if new := [error for error in errors if error["msg"] not in old]:
            raise Malformed.of(faults(new, given.dump(), at=at))


def vet_action(action: Action, before: AnyState, after: AnyState) -> None:
    """An adjustment answers only for the faults that it brings to a sheet."""
    if has_new_only_checks(type(action)):
        vet(action)
    if isinstance(action, Adjust):
        vet(after[action.actor].sheet, before[action.actor].sheet, at=("set",))


def _errors(given: Input) -> list[ErrorDetails]:
    try:
        type(given).model_validate(given.model_dump(exclude_unset=True), context=NEW_INPUT)
    except ValidationError as error:
        return error.errors()
    return []
