"""Request bodies: refused for their size before they are read, and read whatever their Content-Type says."""

from collections.abc import AsyncIterator
from typing import Any, TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError

from events.model import Json
from rules.refusals import Malformed
from services.runtime.json_input import read_json
from services.runtime.problems import Problem

MIB = 2**20
MAX_BODY, MAX_NESTING, MAX_ITEMS = MIB, 64, 1000
_NESTING = (dict, list)

M = TypeVar("M", bound=BaseModel)


async def chunks(request: Request, limit: int = MAX_BODY) -> AsyncIterator[bytes]:
    announced, size = request.headers.get("content-length", ""), 0
    if announced.isdigit() and int(announced) > limit:
        raise _too_large(limit)
    async for chunk in request.stream():
        if (size := size + len(chunk)) > limit:
            raise _too_large(limit)
        yield chunk


async def raw(request: Request) -> bytes:
    """It is kept with the request, which the express lane may hand to its route a second time."""
    if "body" not in request.scope:
        request.scope["body"] = b"".join([chunk async for chunk in chunks(request)])
    body: bytes = request.scope["body"]
    return body


def parse(body: bytes) -> Any:
    try:
        value = read_json(body)
    except UnicodeError:
        raise Problem(
            "not_json", "The body is not text in UTF-8, UTF-16 or UTF-32. Save or send it as UTF-8."
        ) from None
    except ValueError as error:
        raise Problem("not_json", f"The body is not JSON: {error}.") from None
    if body.count(b"{") + body.count(b"[") > MAX_NESTING or body.count(b",") >= MAX_ITEMS:
        _check_shape(value)
    return value


def parse_object(body: bytes) -> Json:
    """No body at all counts as `{}`."""
    if not isinstance(value := parse(body) if body.strip() else {}, dict):
        raise Malformed("invalid_request", "The body must be a JSON object.")
    return value


def read_as(model: type[M], declared: Json) -> M:
    try:
        return model.model_validate(declared)
    except ValidationError as error:
        raise Malformed.invalid(error, declared) from None


def _check_shape(value: Any) -> None:
    """A schema explains each bad item of a list before it counts them, which for a long list takes seconds."""
    level: list[Any] = [[value]]
    for _ in range(MAX_NESTING + 1):
        if max(map(len, level)) > MAX_ITEMS:
            raise Malformed("limit_exceeded", f"A list or a map may have at most {MAX_ITEMS:,} items.")
        inner = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        if not (level := [i for i in inner if type(i) in _NESTING]):
            return
    raise Malformed("limit_exceeded", f"A body may nest at most {MAX_NESTING} deep.")


def _too_large(limit: int) -> Problem:
    return Problem("too_large", f"This body may be at most {limit // MIB} MiB.")
