"""How a route is declared. Its signature is its contract, which both the service and the OpenAPI document follow:

    @router.post("/forks")
    async def fork(call: Running, body: Body[Fork]) -> Made[View]:

`call` states the right. `body` is read after the right and the query have been checked. The return type is the answer:
a TypedDict, a dataclass or a model is sent as JSON, `None` as 204, and a `Response` as it is. A POST answers 201.
"""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, NamedTuple, Self, TypeVar, get_args, get_origin

import orjson
from fastapi import APIRouter, Response
from pydantic import BaseModel

from events.model import Input, Json
from services.api.bodies import read_as
from services.api.calls import Call
from services.store.receipts import IdempotencyKey

T = TypeVar("T", covariant=True)
M = TypeVar("M", bound=BaseModel, covariant=True)
Handler = Callable[..., Awaitable[Any]]

REPLAYED = "Idempotent-Replayed"
UNSTORED = {"Cache-Control": "no-store"}
"""An answer may hold a token or a GM's secrets, which must not outlive a sign-out in a browser's cache."""


@dataclass(frozen=True)
class UncheckedBody(Generic[T]):
    """A JSON object that is checked further in, where its model is known or a repeat has been ruled out."""

    declared: Json
    idempotency: IdempotencyKey


@dataclass(frozen=True)
class Body(UncheckedBody[M]):
    """A JSON object that has been checked."""

    asked: M


class Empty(Input):
    """No body, or `{}`."""


class Made(NamedTuple, Generic[T]):
    """The answer to a write that an idempotency key guards."""

    answer: T
    repeated: bool


class Contract(NamedTuple):
    """What a handler's signature says."""

    needs_token: bool
    takes: Any
    checked: bool
    gives: Any
    repeatable: bool

    @classmethod
    def of(cls, signature: inspect.Signature) -> Self:
        body = signature.parameters["body"].annotation if "body" in signature.parameters else None
        returned = signature.return_annotation
        repeatable = get_origin(returned) is Made
        return cls(
            needs_token="call" in signature.parameters,
            takes=get_args(body)[0] if body else None,
            checked=get_origin(body) is Body,
            gives=get_args(returned)[0] if repeatable else returned,
            repeatable=repeatable,
        )

    async def read_body(self, call: Call) -> UncheckedBody[Any]:
        declared, idempotency = await call.posted()
        if self.checked:
            return Body(declared, idempotency, read_as(self.takes, declared))
        return UncheckedBody(declared, idempotency)


class Router(APIRouter):
    """FastAPI would read a body before it checks the right, and would validate every answer. This does neither."""

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        signature = inspect.signature(endpoint)
        contract = Contract.of(signature)
        status = 204 if contract.gives is None else 201 if "POST" in options["methods"] else 200
        served: Any = _serving(endpoint, contract, status)
        served.contract = contract
        served.__signature__ = inspect.Signature([p for p in signature.parameters.values() if p.name != "body"])
        options.update(status_code=status, response_model=None, response_class=Response)
        super().add_api_route(path, served, **options)


def sends(*media_types: str) -> dict[int | str, Json]:
    """The `responses` of a route that answers with text."""
    return {200: {"content": {media: {"schema": {"type": "string"}} for media in media_types}}}


def takes_file(description: str) -> Json:
    """The `openapi_extra` of a route whose body is a file. Any Content-Type does, and generators know only this one."""
    content = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    return {"requestBody": {"description": description, "required": True, "content": content}}


def _serving(handler: Handler, contract: Contract, status: int) -> Handler:
    @wraps(handler)
    async def served(**arguments: Any) -> Response:
        if contract.takes:
            arguments["body"] = await contract.read_body(arguments["call"])
        result = await handler(**arguments)
        if isinstance(result, Response):
            return result
        if result is None:
            return Response(status_code=status)
        answer, repeated = result if contract.repeatable else (result, False)
        headers = UNSTORED | {REPLAYED: "true"} if repeated else UNSTORED
        return Response(orjson.dumps(answer, _dump), status, headers, "application/json")

    return served


def _dump(model: BaseModel) -> Json:
    return model.model_dump(mode="json")
