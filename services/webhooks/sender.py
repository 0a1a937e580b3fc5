"""One POST to a receiver: look the name up, check every address, and connect to one that was checked.

This talks to a bare transport and not to a client, so there is nothing to follow a redirect, read a proxy variable,
keep a cookie or log a URL.
"""

import asyncio
import base64
import socket
import ssl
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from typing import NamedTuple

import httpx
import orjson

from services.webhooks.targets import NOT_PUBLIC, is_public

ANSWER_SECONDS, CONNECT_SECONDS, BODY_SECONDS = 15, 5, 0.5
BODY_BYTES = 4096

Resolver = Callable[[str], Awaitable[Sequence[str]]]

# A look-up cannot be cancelled, so slow ones must not fill the loop's own few threads, which reach Redis too.
_LOOKUPS = ThreadPoolExecutor(64, "lookup")
_tls = cache(httpx.create_ssl_context)


class Reply(NamedTuple):
    status: int | None = None
    headers: Mapping[str, str] = {}
    error: str | None = None
    """A fixed message, since an exception's text could quote the URL or the receiver's answer."""
    code: int | None = None
    """The number that a JSON answer has as its `code`, which is all that is kept of a body."""


async def look_up(host: str) -> list[str]:
    found = await asyncio.get_running_loop().run_in_executor(
        _LOOKUPS, socket.getaddrinfo, host, 0, 0, socket.SOCK_STREAM
    )
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def network() -> tuple[Resolver, httpx.AsyncBaseTransport]:
    return look_up, httpx.AsyncHTTPTransport(verify=_tls())


class Sender:
    """For one URL only: connections are pooled by address, and each has been verified for one name."""

    def __init__(self, url: httpx.URL, *, allow_private: bool) -> None:
        self._url, self._host, self._allow_private = url, url.raw_host.decode(), allow_private
        self._resolve, self._transport = network()

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def post(self, body: bytes, headers: Mapping[str, str]) -> Reply:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                addresses = await self._resolve(self._host)
                if not self._allow_private and not all(is_public(ip_address(address)) for address in addresses):
                    return Reply(error=f"The host {NOT_PUBLIC}")
                response = await self._post_to_any(addresses, body, headers)
        except (OSError, UnicodeError, httpx.HTTPError) as error:
            return Reply(error=_explain(error))
        return Reply(response.status_code, response.headers, _fault(response), _code(await _short_body(response)))

    async def _post_to_any(self, addresses: Sequence[str], body: bytes, headers: Mapping[str, str]) -> httpx.Response:
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._transport.handle_async_request(self._request(address, body, headers))
        return await self._transport.handle_async_request(self._request(addresses[-1], body, headers))

    def _request(self, address: str, body: bytes, given: Mapping[str, str]) -> httpx.Request:
        url = self._url
        headers = {"Host": url.netloc.decode(), "Content-Type": "application/json", **given}
        if url.userinfo:
            headers["Authorization"] = "Basic " + base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        extensions = {"sni_hostname": self._host, "timeout": {"connect": CONNECT_SECONDS}}
        return httpx.Request("POST", url.copy_with(host=address), headers=headers, content=body, extensions=extensions)


async def _short_body(response: httpx.Response) -> bytes:
    """Reads a short body to its end, so that the connection can be reused. A failure here is ignored."""
    body = b""
    try:
        with suppress(OSError, httpx.HTTPError):
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in response.aiter_raw():
                    if len(body := body + chunk) > BODY_BYTES:
                        break
    finally:
        await response.aclose()
    return body


def _code(body: bytes) -> int | None:
    with suppress(orjson.JSONDecodeError):
        match orjson.loads(body):
            case {"code": int(code)}:
                return code
    return None


def _fault(response: httpx.Response) -> str | None:
    if response.is_success:
        return None
    hint = " Redirects are not followed." if response.is_redirect else ""
    return f"The receiver answered {response.status_code}.{hint}"


def _explain(error: BaseException) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "The host's name could not be looked up."
        case TimeoutError():
            return f"No answer came within {ANSWER_SECONDS} seconds."
        case _ if _caused_by(error, ssl.SSLCertVerificationError):
            return "The receiver's certificate is not trusted, has expired, or is for another name."
        case httpx.ConnectError() | httpx.ConnectTimeout():
            return "No connection could be made."
    return "The connection broke, or the answer was not HTTP."


def _caused_by(error: BaseException | None, kind: type[Exception]) -> bool:
    return error is not None and (isinstance(error, kind) or _caused_by(error.__cause__ or error.__context__, kind))
