"""Tables that play from `choices`. Two people share each, so their writes race through both API processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Event

import httpx
import orjson

from tests.faults.client import Landing
from tests.rules.casts import CASTS
from tests.rules.random_play import random_sheet


class Table:
    def __init__(self, system, gm, on_new_fight):
        self.system, self.gm, self._on_new_fight = system, gm, on_new_fight
        self.cast = CASTS[system]
        self.path, self._last_seq = None, 0
        self.seated = Event()

    def run(self, enough):
        """The GM plays too, and moves the table on: to a fork, or to a new fight."""
        gm = self.gm
        self._move_to(self.create())
        while not enough.is_set():
            offered = gm.get(f"{self.path}/choices").json()
            if not offered.get("choices") or offered["seq"] > self._last_seq:
                self._move_to(self.create())
            elif gm.rng.random() < 0.01:
                fork = gm.post(f"{self.path}/forks", {"at": gm.rng.randint(1, offered["seq"])}, key_in="name")
                if gm.rng.random() < 0.3 and fork:
                    self._move_to(fork)
            else:
                self._take_a_turn(gm, self.path, offered)

    def join(self, guest, enough):
        self.seated.wait(120)
        while not enough.is_set():
            path = self.path
            if (offered := guest.get(f"{path}/choices").json()).get("choices"):
                self._take_a_turn(guest, path, offered)

    def close(self):
        self.gm.post(f"{self.path}/actions", {"type": "close"})

    def create(self):
        rng = self.gm.rng
        sheets = [random_sheet(self.cast, rng, number) for number in range(rng.randint(2, 5))]
        body = {"system": self.system, "dice": rng.choice(["mixed", "server"]), "options": self.cast.options(rng)}
        request = self.gm.prepare("/encounters", body | {"combatants": sheets}, key_in="name")
        self.gm.send(request)
        return self.gm.send(request)  # So that no run is without a repeat that only its key can stop.

    def _move_to(self, view):
        self._on_new_fight(self.gm, view["id"])
        if self.path:
            self.close()
        self.path, self._last_seq = f"/encounters/{view['id']}", view["seq"] + self.gm.rng.randint(30, 600)
        self.seated.set()

    def _take_a_turn(self, client, path, offered):
        rng = client.rng
        route, body = _correction(client, path, offered) if rng.random() < 0.06 else _move(rng, offered)
        sure_of = {"expected_seq": offered["seq"]} if rng.random() < 0.2 else {}
        request = client.prepare(f"{path}/{route}", body | sure_of, key_in="note")
        if rng.random() < 0.05:  # An impatient client, which asks both at once.
            with ThreadPoolExecutor(1) as other:
                twin = other.submit(client.send, request, 0)
                client.send(request, 1)
                twin.result()
        else:
            client.send(request)
        if request.acknowledged and route == "actions":
            client.ledger.actions.append(min(request.acknowledged))
        if rng.random() < 0.03 and (old := rng.choice(client.ledger.requests)).acknowledged:
            client.send(old)


def _correction(client, path, offered):
    rng = client.rng
    if left := client.get(path).json().get("to_carry"):
        return "carry", {"from": rng.choice([left["from"], left["next"]])}
    how = rng.choice([{"actions": []}, *[{"before": [{"type": "ruling", "note": "So it was."}]}] * 2])
    return "amendments", {"record": rng.randint(max(1, offered["seq"] - 12), offered["seq"]), **how}


def _move(rng, offered):
    if rng.random() < 0.06:
        back = {"to": rng.randint(max(1, offered["seq"] - 40), offered["seq"])}
        return rng.choice([("rewind", back), ("undo", {}), ("undo", {}), ("redo", {})])
    kind = rng.choice(sorted({choice["type"] for choice in offered["choices"]}))
    return "actions", rng.choice([choice for choice in offered["choices"] if choice["type"] == kind])


def watch(client, id):
    """Follows a fight to its close at either API process. Told that it holds a lost record, it starts again."""
    ledger = client.ledger
    seen = ledger.streamed.setdefault(id, [])
    for api in cycle(client.apis):
        if ledger.over.is_set():
            return
        held = {"headers": {"Last-Event-ID": str(seen[-1].seq)}, "params": {"hash": seen[-1].hash}} if seen else {}
        try:
            with api.stream("GET", f"/encounters/{id}/stream", **held) as stream:
                ledger.outcomes.append("stream opened")
                if stream.status_code == 404:
                    seen.clear()
                if stream.status_code in (204, 404):
                    return
                for line in stream.iter_lines() if stream.status_code == 200 else ():
                    if ledger.over.is_set():
                        return
                    data = orjson.loads(line[6:]) if line.startswith("data: ") else {}
                    if "seq" in data:
                        seen.append(Landing(data["encounter"], data["seq"], data["hash"]))
                    elif data.get("reason") == "diverged":
                        ledger.outcomes.append("diverged")
                        seen.clear()
        except httpx.TransportError:
            pass
        time.sleep(0.1)
