"""The one place that runs the `new_only` checks of `events.intake`. Verifying and importing never come here."""

from pydantic import ValidationError

from events.actions import Action, Adjust
from events.intake import NEW_INPUT
from events.model import Input
from rules.faults import faults
from rules.refusals import Malformed
from rules.state import AnyState


def vet(given: Input) -> None:
    """Raises `Malformed` for a sheet, an action or a creation that is no longer taken as new input."""
    if found := _faults(given):
        raise Malformed.of(found)


def vet_action(action: Action, before: AnyState, after: AnyState) -> None:
    """An adjustment answers only for the faults that it brings to a sheet."""
    vet(action)
    if isinstance(action, Adjust):
        old = {why for _, why in _faults(before[action.actor].sheet)}
        if new := [(f"set.{path}", why) for path, why in _faults(after[action.actor].sheet) if why not in old]:
            raise Malformed.of(new)


def _faults(given: Input) -> list[tuple[str, str]]:
    declared = given.model_dump(exclude_unset=True)
    try:
        type(given).model_validate(declared, context=NEW_INPUT)
    except ValidationError as error:
        return faults(error.errors(), declared)
    return []
