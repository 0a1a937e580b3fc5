"""Fracas's HTTP API, as one token reaches it."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from typing import Any, Self

import httpx
from httpx_sse import EventSource
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_delay, wait_exponential

Json = dict[str, Any]

SILENCE = 20
"""Seconds after which a connection is taken for dead. A stream has a heartbeat every five."""


class Unreachable(Exception):
    """Fracas gave no answer, so a write may or may not have happened."""


class Refused(Exception):
    """Fracas or the bot said no, and wrote nothing. The message is for the person who asked."""

    def __init__(self, detail: str, code: str | None = None) -> None:
        super().__init__(detail)
        self.code = code


@dataclass(frozen=True)
class Api:
    http: httpx.AsyncClient
    token: str
    under: str = ""
    """What every path begins with, after `/v1`."""
    patience: float = 15
    """For how many seconds a request is tried again."""

    def at(self, fight: str) -> Self:
        return replace(self, under=f"/encounters/{fight}")

    def using(self, token: str) -> Self:
        return replace(self, token=token)

    async def get(self, path: str = "", **params: Any) -> Any:
        return (await self.request("GET", path, params=params)).json()

    async def post(self, path: str, body: Json, key: object) -> Any:
        """However often it is sent with one `key`, it happens once."""
        return (await self.request("POST", path, json=body, headers={"Idempotency-Key": str(key)})).json()

    async def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(Unreachable),
            wait=wait_exponential(0.25, max=4),
            stop=stop_after_delay(self.patience),
            reraise=True,
        )
        return await retrying(self._send, self._build(method, path, **options))

    async def records_after(self, view: Json) -> AsyncGenerator[Json]:
        """Each record on the stream, until it ends, as it does if the log has lost one."""
        params = {"after": view["seq"], "hash": view["hash"], "spans": True}
        response = await self._send(self._build("GET", "/stream", params=params), stream=True)
        try:
            async for event in EventSource(response).aiter_sse():
                if event.event == "message" and event.data:
                    yield event.json()
        except httpx.TransportError as error:
            raise Unreachable from error
        finally:
            await response.aclose()

    def _build(self, method: str, path: str, **options: Any) -> httpx.Request:
        request = self.http.build_request(method, f"/v1{self.under}{path}", timeout=SILENCE, **options)
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request

    async def _send(self, request: httpx.Request, stream: bool = False) -> httpx.Response:
        try:
            response = await self.http.send(request, stream=stream)
            if response.is_success:
                return response
            await response.aread()
        except httpx.TransportError as error:
            raise Unreachable from error
        is_problem = response.headers.get("content-type") == "application/problem+json"
        if response.status_code in (429, 503) or not is_problem:  # Whatever else answers is a proxy.
            raise Unreachable
        raise Refused(response.json()["detail"], response.json()["code"])
