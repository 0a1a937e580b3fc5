"""Checks that apply to new input only. A log may hold what they refuse, and must still open and verify."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import AfterValidator, BaseModel, ValidationInfo

NEW_INPUT = "new input"
"""The validation context of `rules.intake.vet`."""


def new_only(check: Callable[[Any], object]) -> AfterValidator:
    """For an `Annotated` type. `check` raises `ValueError`, and cannot change the value."""

    def validate_if_new(value: Any, info: ValidationInfo) -> Any:
        if info.context == NEW_INPUT:
            check(value)
        return value

    return AfterValidator(validate_if_new)


@cache
def has_new_only_checks(model: type[BaseModel]) -> bool:
    """Most actions have none, however deep, and need not be validated twice."""
    model.model_rebuild()
    return "validate_if_new" in repr(model.__pydantic_core_schema__)
