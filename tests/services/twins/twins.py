"""Two fights, played in step over HTTP, that differ only where a value is written `Either(one, other)`."""

import json
import random
import re
from typing import NamedTuple

from rules.registry import ENGINES
from tests.harness.api import Fight, ok

ABSENT = object()
"""As one half of an `Either`: that twin has no such key or item."""

_VARYING = re.compile(r'\b[0-9a-f]{64}\b|\d{4}-\d\d-\d\d[T ][\d:.]+Z?|(?<="ticket":")[^"]+')


class Either(NamedTuple):
    one: object
    other: object


class Leak(AssertionError):
    """A seat could tell the twins apart."""


def half(value, twin):
    """The value as twin 0 or twin 1 has it."""
    if isinstance(value, Either):
        return half(value[twin], twin)
    if isinstance(value, dict):
        return {half(key, twin): kept for key, item in value.items() if (kept := half(item, twin)) is not ABSENT}
    if isinstance(value, list):
        return [kept for item in value if (kept := half(item, twin)) is not ABSENT]
    return value


class Twins:
    def __init__(self, api, creation, seed):
        self.system, self.rng = creation["system"], random.Random(seed)
        self.engine = ENGINES[self.system]
        self.fights = [Fight(api, ok(api.post("/encounters", half(creation, twin)))) for twin in (0, 1)]
        self._earlier = [[], []]
        self.seats = {
            "player": [fight.seat("player", "hero") for fight in self.fights],
            "spectator": [fight.seat("spectator") for fight in self.fights],
        }

    seq = property(lambda self: self.fights[0].seq)
    state = property(lambda self: self.fights[0].state, doc="The first twin's, as the GM sees it.")

    def write(self, tail, body=None):
        """As the GM."""
        for twin, fight in enumerate(self.fights):
            fight.write(tail, half(body, twin))

    def act(self, type, actor=None, **fields):
        self.write("/actions", {"type": type, **({"actor": actor} if actor else {}), **fields})

    def go_on(self, body):
        """To a sequel, with the same seats."""
        for twin, fight in enumerate(self.fights):
            self._earlier[twin].append(fight.id)
            view = ok(fight.post("/sequels", half(body, twin)))
            for each in (fight, *(seats[twin] for seats in self.seats.values())):
                each.__init__(each.api, view)

    def same(self, role, ask):
        """`ask` takes a seat, and gives a response or a text. Whatever it makes the seat write is then rewound."""
        answers = [ask(seat) for seat in self.seats[role]]
        one, other = (self._told(answer, twin) for twin, answer in enumerate(answers))
        if one != other:
            at = next((n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
            request = getattr(answers[0], "request", None)
            asked = f"{request.url} {request.content.decode()}" if request else "the stream"
            shown = "\n".join(text[max(at - 300, 0) : at + 200] for text in (one, other))
            raise Leak(f"At record {self.seq}, a {role} can tell the twins apart by {asked}:\n{shown}")
        if not isinstance(answers[0], str) and answers[0].status_code == 201 and "/actions" in answers[0].url.path:
            self.write("/rewind", {"to": self.seq})
        return answers[0]

    def _told(self, answer, twin):
        """All of an answer, but for ids, hashes and times."""
        if not isinstance(answer, str):
            assert answer.status_code < 500, answer.text
            headers = {name: value for name, value in answer.headers.items() if name != "date"}
            answer = f"{answer.status_code} {answer.text} {json.dumps(headers)}"
        for id in (self.fights[twin].id, *self._earlier[twin], *(seats[twin].seat_id for seats in self.seats.values())):
            answer = answer.replace(id, "ID")
        return _VARYING.sub("*", answer)
