"""The command line's HTTP client. Importing it is slow, so commands get theirs from `options.connected`."""

import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any
from urllib.parse import urlsplit

import httpx
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    retry_if_result,
    stop_after_attempt,
    wait_chain,
    wait_fixed,
)

from services.cli.failures import Failed, Mistyped, Refused, Unreachable

Json = dict[str, Any]

PAUSES = (0.25, 0.5, 1.0, 2.0)
"""Seconds before each retry."""
MAX_RETRY_AFTER = 10
UPLOAD_TIMEOUT = httpx.Timeout(3660, connect=5)
"""The service may take an hour over the largest import, and a retry would begin it again."""
_TRY_AGAIN = (429, 502, 503, 504)
_DOUBT = " Look before you do this again: it may have been done."


class Remote:
    """Paths are under `/v1`. Every POST carries an idempotency key, so trying again never acts twice."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self.token = url, token
        self._http = httpx.Client(
            base_url=f"{url}/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx.Timeout(120, connect=5),
            verify=url.startswith("https:"),  # Loading the certificates is slow, and plain HTTP uses none.
            trust_env=urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"),  # No proxy for this machine.
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **params: Any) -> Json:
        return self._json("GET", path, params)

    def post(self, path: str, body: Json | None = None, **params: Any) -> Json:
        return self._json("POST", path, params, json=body or {})

    def upload(self, path: str, content: bytes | IO[bytes], **params: Any) -> Json:
        """Posts a file as it is. An open one must be seekable, for a retry."""
        return self._json("POST", path, params, content=content, timeout=UPLOAD_TIMEOUT)

    def patch(self, path: str, body: Json) -> Json:
        return self._json("PATCH", path, {}, json=body)

    def delete(self, path: str, **params: Any) -> None:
        self._send("DELETE", path, params).close()

    def download(self, path: str, **params: Any) -> Iterator[bytes]:
        """The body in pieces. A refusal is raised by the first."""
        with closing(self._send("GET", path, params, stream=True)) as response, self._explained("GET"):
            yield from response.iter_bytes()

    def _json(self, method: str, path: str, params: Json, **body: Any) -> Json:
        try:
            answer: Json = self._send(method, path, params, **body).json()
        except ValueError:
            raise Failed(f"{self.url} did not answer in JSON. Is that the address of Fracas?") from None
        return answer

    def _send(self, method: str, path: str, params: Json, *, stream: bool = False, **body: Any) -> httpx.Response:
        headers = {"Idempotency-Key": str(uuid.uuid4())} if method == "POST" else {}
        parts = {"params": {name: value for name, value in params.items() if value is not None}, "headers": headers}
        retrying = Retrying(
            retry=retry_if_exception_type(httpx.TransportError) | retry_if_result(_worth_retrying),
            stop=stop_after_attempt(len(PAUSES) + 1),
            wait=_pause,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),  # The last try stands.
        )
        with self._explained(method):
            response = retrying(self._attempt, method, path, stream, parts | body)
        retried = retrying.statistics["attempt_number"] > 1
        already_deleted = retried and method == "DELETE" and response.status_code == httpx.codes.NOT_FOUND
        if not (response.is_success or already_deleted):
            raise self._failure(response)
        return response

    def _attempt(self, method: str, path: str, stream: bool, parts: Json) -> httpx.Response:
        if seek := getattr(parts.get("content"), "seek", None):
            seek(0)
        try:
            request = self._http.build_request(method, path, **parts)
        except UnicodeEncodeError:
            raise Mistyped("An argument is not valid text in this terminal's encoding.") from None
        response = self._http.send(request, stream=stream)
        if not response.is_success:
            response.read()
        return response

    def _failure(self, response: httpx.Response) -> Failed:
        status = f"{response.status_code} {response.reason_phrase}"
        if response.headers.get("content-type") != "application/problem+json" or "code" not in response.json():
            if response.is_server_error:
                return self._silence(response.request.method, status)
            return Failed(f"{self.url} answered {status}. Is that the address of Fracas?")
        if (problem := response.json())["code"] == "unavailable" and response.request.method != "GET":
            # Running the command again would make a new key.
            problem["detail"] = problem["detail"].replace(" Retry with the same key.", _DOUBT)
        return Refused(problem)

    def _silence(self, method: str, why: str) -> Unreachable:
        return Unreachable(f"No answer from {self.url}: {why}.{'' if method == 'GET' else _DOUBT}")

    @contextmanager
    def _explained(self, method: str) -> Iterator[None]:
        try:
            yield
        except httpx.TransportError as error:
            raise self._silence(method, str(error).rstrip(".") or "timed out") from None


def _worth_retrying(response: httpx.Response) -> bool:
    return response.status_code in _TRY_AGAIN and (_retry_after(response) or 0) <= MAX_RETRY_AFTER


def _pause(state: RetryCallState) -> float:
    asked = _retry_after(state.outcome.result()) if state.outcome and not state.outcome.failed else None
    return wait_chain(*map(wait_fixed, PAUSES))(state) if asked is None else asked


def _retry_after(response: httpx.Response) -> int | None:
    asked = response.headers.get("retry-after", "")
    return int(asked) if asked.isdecimal() else None
