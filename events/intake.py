"""Checks that apply to new input only. A log may hold what they refuse, and must still open and verify."""

from collections.abc import Callable
from typing import Any

from pydantic import AfterValidator, ValidationInfo

NEW_INPUT = "new input"
"""The validation context of `rules.intake.vet`."""


def new_only(check: Callable[[Any], object]) -> AfterValidator:
    """For an `Annotated` type. `check` raises `ValueError`, and cannot change the value."""

    def validate(value: Any, info: ValidationInfo) -> Any:
        if info.context == NEW_INPUT:
            check(value)
        return value

    return AfterValidator(validate)
