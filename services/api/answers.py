"""The answer to whatever goes wrong: a problem document."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated, Any, NotRequired

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, with_config
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from rules.faults import faults
from rules.refusals import Malformed, Refusal
from services.api.metrics import REFUSALS
from services.runtime.problems import STATUS, Problem
from services.store.errors import Diverged, Gone, OutOfMemoryError, ReadOnlyError, RedisError
from services.store.log import LogDamaged
from services.store.receipts import KeyReused
from services.store.upkeep import refuses_every_write, refuses_to_grow

log = logging.getLogger(__name__)

PROBLEM_JSON = "application/problem+json"
NO_SUCH_ENCOUNTER = "There is no such encounter, or it is not one of this token's."
DISK_NEARLY_FULL = (
    "The server's disk is nearly full, so nothing was written. Free some space on it: the service's log says how "
    "much. Reading and backups still work. An encounter that is deleted meanwhile skips the trash."
)
DISK_FULL = "The server's disk is full, so nothing was written. Free some space on it. Reading and backups still work."
NO_WRITES = "Redis takes no writes: it has too few replicas, or cannot write to its disk. Retry with the same key."
EXPECTED = (Refusal, Gone, KeyReused, LogDamaged, RequestValidationError, HTTPException, ClientDisconnect, RedisError)


class FieldFault(TypedDict):
    field: str
    detail: str


@with_config(title="Problem", extra="allow", use_attribute_docstrings=True)
class ProblemDocument(TypedDict):
    """RFC 9457."""

    type: str
    title: str
    status: int
    code: Annotated[str, Field(json_schema_extra={"enum": [*sorted(STATUS)]})]
    detail: str
    errors: NotRequired[list[FieldFault]]
    current_seq: NotRequired[int]
    """On a 409."""
    retry_after: NotRequired[int]


def problem(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    REFUSALS.labels(refusal.code).inc()
    status, headers = STATUS[refusal.code], dict(headers or {})
    extra: Any = refusal.extra
    body: ProblemDocument = {
        "type": f"urn:fracas:problem:{refusal.code}",
        "title": refusal.code.replace("_", " ").capitalize(),
        "status": status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    body.update(extra)
    if isinstance(refusal, Malformed) and refusal.faults:
        body["errors"] = [{"field": field, "detail": detail} for field, detail in refusal.faults]
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = str(body.setdefault("retry_after", 1))
    return Response(orjson.dumps(body), status, headers, PROBLEM_JSON)


def explain(error: Exception, request: Request) -> Refusal:
    """Whatever went wrong, in the words of the contract."""
    match error:
        case Refusal():
            return error
        case Gone():
            return Problem("not_found", NO_SUCH_ENCOUNTER)
        case KeyReused():
            return Problem(
                "key_reused", "This Idempotency-Key was used with another body. Make a new key for this one."
            )
        case RequestValidationError():
            return Malformed.of(faults(fault | {"loc": fault["loc"][1:]} for fault in error.errors()))
        case HTTPException(status_code=HTTPStatus.METHOD_NOT_ALLOWED):
            return Problem("method_not_allowed", f"This route does not take {request.method}.")
        case HTTPException():
            return Problem("not_found", "There is no such route. /openapi.json lists them.")
        case ClientDisconnect():
            return Problem("not_json", "The connection closed before the whole body had come.")
        case RedisError() if refuses_to_grow(error) and getattr(request.app.state, "on_private_redis", False):
            return Problem("unavailable", DISK_FULL if refuses_every_write(error) else DISK_NEARLY_FULL, retry_after=30)
        case OutOfMemoryError():
            return Problem("unavailable", "Redis is full, so nothing was written. Reading still works.", retry_after=30)
        case RedisError() if refuses_every_write(error):
            log.warning("Redis takes no writes", extra={"error": error})
            return Problem("unavailable", NO_WRITES)
        case ReadOnlyError():
            log.warning("Redis is a replica, and takes no writes. Connecting again, to find the primary")
            return Problem("unavailable", "This Redis is a replica, and takes no writes. Retry with the same key.")
        case Diverged():
            return Problem("unavailable", f"{error} Redis may have failed over. Retry with the same key.")
        case RedisError():
            log.warning("Redis failed a request", extra={"error": error})
            return Problem(
                "unavailable", "Redis cannot be reached, so the outcome is unknown. Retry with the same key."
            )
        case LogDamaged():
            log.error("A log is damaged", extra={"error": error})
            return Problem("log_damaged", f"{error} Restore Redis from a backup.")
    return Problem("internal_error", "Fracas failed. The cause is in the service's log.")


async def answer_error(request: Request, error: Exception) -> Response:
    return problem(explain(error, request), error.headers if isinstance(error, HTTPException) else None)


def answer_errors(app: FastAPI) -> None:
    for kind in (*EXPECTED, Exception):  # The last is answered too, and then logged with its traceback.
        app.add_exception_handler(kind, answer_error)
