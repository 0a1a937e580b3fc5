"""Reading the live stream in a test."""

import json
from contextlib import contextmanager


class Stream:
    def __init__(self, response):
        assert response.status_code == 200, response.read()
        assert response.headers["content-type"].startswith("text/event-stream")
        self._events = events(response.iter_lines())

    def take(self, count):
        return [next(self._events) for _ in range(count)]

    def rest(self):
        """The records up to the end, and why it ended."""
        *records, reason = self._events
        return records, reason


def events(lines):
    """Each record, and at the end the reason."""
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
            continue
        if fields.get("event") == "end":
            assert "id" not in fields
            yield json.loads(fields["data"])["reason"]
        elif "data" in fields:
            record = json.loads(fields["data"])
            assert fields.keys() == {"id", "data"} and int(fields["id"]) == record["seq"]
            yield record
        fields = {}


@contextmanager
def watching(fight, headers=None, **params):
    """With a `ticket`, no token is sent."""
    sent = {"Authorization": "" if "ticket" in params else f"Bearer {fight.api.token}"} | (headers or {})
    with fight.api.http.stream("GET", f"/v1{fight.path}/stream", headers=sent, params=params) as response:
        yield Stream(response)


def seqs(records):
    return [record["seq"] for record in records]


def remark(fight, note="Noted."):
    return fight.act("ruling", note=note)
