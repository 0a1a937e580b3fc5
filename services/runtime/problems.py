"""The closed list of error codes. Each has one status, for good; `docs/errors.md` explains them."""

from typing import Any, Literal, get_args

from rules.refusals import MalformedCode, NotNowCode, Refusal

Code = Literal[
    "not_json",
    "unauthorized",
    "ticket_expired",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "stale_seq",
    "nothing_to_undo",
    "nothing_to_redo",
    "nothing_to_carry",
    "not_on_the_line",
    "not_the_root",
    "too_large",
    "unknown_record",
    "unrelated",
    "bad_import",
    "key_reused",
    "rate_limited",
    "too_many_simulations",
    "internal_error",
    "log_damaged",
    "unavailable",
]

STATUS: dict[str, int] = {
    "not_json": 400,
    "unauthorized": 401,
    "ticket_expired": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    **dict.fromkeys(get_args(NotNowCode), 409),
    "stale_seq": 409,
    "nothing_to_undo": 409,
    "nothing_to_redo": 409,
    "nothing_to_carry": 409,
    "not_on_the_line": 409,
    "not_the_root": 409,
    "system_missing": 409,
    "too_large": 413,
    **dict.fromkeys(get_args(MalformedCode), 422),
    "unknown_record": 422,
    "unrelated": 422,
    "bad_import": 422,
    "key_reused": 422,
    "rate_limited": 429,
    "too_many_simulations": 429,
    "internal_error": 500,
    "log_damaged": 500,
    "unavailable": 503,
}


class Problem(Refusal):
    """A refusal that is the service's, and not the rules'."""

    def __init__(self, code: Code, detail: str, **extra: Any) -> None:
        super().__init__(code, detail)
        self.extra = extra
