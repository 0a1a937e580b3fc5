"""An integration that retries as the manual says, and writes down what it is told."""

import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from threading import Event
from typing import NamedTuple

import httpx

MAX_TRIES = 1000


class Landing(NamedTuple):
    encounter: str
    seq: int
    hash: str


@dataclass
class Request:
    """One POST, over all its tries. Its key is in its body too, so its record can be found in the log."""

    path: str
    body: dict
    key: str
    acknowledged: set[Landing] = field(default_factory=set)
    in_doubt: bool = False
    """Whether some try had no answer. That try may still land, even after a later one was refused."""


@dataclass
class Ledger:
    lossy: bool = False
    """Whether a fight, or a request's first answer, may be lost."""
    requests: list[Request] = field(default_factory=list)
    streamed: dict[str, list[Landing]] = field(default_factory=dict)
    actions: list[Landing] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)
    """Of each try."""
    surprises: list[str] = field(default_factory=list)
    over: Event = field(default_factory=Event)

    @property
    def tally(self):
        return Counter(self.outcomes)


class Over(Exception):
    """The run has ended, or the service has not come back."""


class Client:
    def __init__(self, name, apis, rng, ledger):
        self.apis, self.rng, self.ledger = apis, rng, ledger
        self._keys = (f"{name}-{number}" for number in count())

    def get(self, path, **params):
        return self._until_answered("GET", path, lambda: None, params=params)

    def prepare(self, path, body, key_in):
        key = next(self._keys)
        self.ledger.requests.append(request := Request(path, body | {key_in: key}, key))
        return request

    def post(self, path, body, key_in="note"):
        return self.send(self.prepare(path, body, key_in))

    def send(self, request, first_api=None):
        """The view, or None if it is refused."""

        def doubt():
            request.in_doubt = True

        sent = {"json": request.body, "headers": {"Idempotency-Key": request.key}}
        is_a_repeat = bool(request.acknowledged)
        response = self._until_answered("POST", request.path, doubt, first_api, **sent)
        if is_a_repeat and "idempotent-replayed" not in response.headers and not self.ledger.lossy:
            self.ledger.surprises.append(f"A repeat of {request.key} was not given the first answer")
        if not response.is_success:
            return None
        view = response.json()
        request.acknowledged.add(Landing(view["id"], view["seq"], view["hash"]))
        return view

    def _until_answered(self, method, path, doubt, first_api=None, **options):
        first = self.rng.randrange(len(self.apis)) if first_api is None else first_api
        for tried in range(MAX_TRIES):
            if self.ledger.over.is_set():
                break
            try:
                response = self.apis[(first + tried) % len(self.apis)].request(method, path, **options)
            except httpx.TransportError:
                self.ledger.outcomes.append("no answer")
            else:
                replayed = "idempotent-replayed" in response.headers
                self.ledger.outcomes.append("replayed" if replayed else str(response.status_code))
                if response.status_code not in (200, 201, 409, 422, 503, *[404] * self.ledger.lossy):
                    self.ledger.surprises.append(f"{method} {path} gave {response.status_code}: {response.text[:200]}")
                if response.status_code < 500:
                    return response
            doubt()
            time.sleep(min(0.01 * tried, 0.2))
        raise Over(f"{method} {path} was never answered")
