"""Why an action is refused. Each code is part of the public contract."""

from typing import Any, Literal

from pydantic import ValidationError

from rules.faults import faults

MalformedCode = Literal["invalid_request", "unknown_combatant", "unknown_weapon", "bad_roll", "limit_exceeded"]
NotNowCode = Literal[
    "not_started",
    "already_started",
    "too_few_combatants",
    "encounter_closed",
    "out_of_turn",
    "round_not_over",
    "prompt_open",
    "no_prompt",
    "stale_prompt",
    "roll_awaited",
    "not_active",
    "bad_target",
    "cannot_pay",
    "no_effect",
    "against_the_rules",
]


class Refusal(Exception):
    """`detail` says what was wrong and what would be right.

    It may speak freely: a player hears only refusals that come from the fight as they know it (`rules.knowledge`).
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code, self.detail = code, detail
        self.extra: dict[str, object] = {}
        """More members for the problem document."""


class Malformed(Refusal):
    """It could never be accepted."""

    def __init__(self, code: MalformedCode, detail: str, faults: list[tuple[str, str]] | None = None) -> None:
        super().__init__(code, detail)
        self.faults = faults or []

    @classmethod
    def of(cls, faults: list[tuple[str, str]]) -> "Malformed":
        """From the path of each field at fault, which is for programs, and a sentence that is clear without it."""
        return cls("invalid_request", "\n".join(why for _, why in faults), faults)

    @classmethod
    def invalid(cls, error: ValidationError, given: Any) -> "Malformed":
        """From what a schema found wrong with `given`."""
        return cls.of(faults(error.errors(), given))

    @classmethod
    def placed(cls, faults: list[tuple[str, str]]) -> "Malformed":
        """From the place in a file, such as "row 3, column HP", and the sentence of each fault."""
        lines = (f"{place}: {why}" if place else why for place, why in faults)
        return cls("invalid_request", "\n".join(lines), faults)


class NotNow(Refusal):
    """It is well formed, and the state of the fight forbids it."""

    def __init__(self, code: NotNowCode, detail: str) -> None:
        super().__init__(code, detail)
