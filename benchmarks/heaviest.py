"""The heaviest legal requests. To add one, yield it from `requests`, after whatever it needs."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import httpx
import orjson

from events.model import Json

_TEXT = random.Random(1)
_WEAPONS = [{"id": f"sword {number}", "damage": "2D6", "wp_strike": 1} for number in range(50)]
ARMED = {"system": "palladium", "combatants": [{"name": "Orc", "hp": 20, "weapons": _WEAPONS, "count": 200}]}
_META = {f"note {number}": _TEXT.randbytes(500).hex() for number in range(32)}
BULKY = {"system": "duel", "combatants": [{"name": "Guard", "meta": _META, "count": 120}]}
CROWD = {"system": "duel", "combatants": [{"name": "Guard", "id": f"g{n}", "hp": 1_000_000} for n in range(200)]}
ROSTER = "name,hp,notes\n" + "".join(f"Orc {number},3D6,{'grim ' * 1000}\n" for number in range(200))


class Heavy(NamedTuple):
    name: str
    path: str
    body: bytes | Json | None = None
    """It is a POST if it has one."""
    status: int | None = None
    """For one that is refused."""

    def send(self, http: httpx.Client) -> httpx.Response:
        content = orjson.dumps(self.body) if isinstance(self.body, dict) else self.body
        response = http.request("GET" if content is None else "POST", self.path, content=content)
        if response.status_code not in ((self.status,) if self.status else (200, 201)):
            raise RuntimeError(f"{self.name}: {response.status_code} {response.text[:300]}")
        return response


def requests(http: httpx.Client, long_fight: str) -> Iterator[Heavy]:
    """Each is sent before the next is asked for."""

    def post(path: str, body: Json) -> Any:
        return Heavy(path, path, body).send(http).json()

    def created(encounter: Json) -> str:
        return f"/v1/encounters/{post('/v1/encounters', encounter)['id']}"

    yield Heavy("the first OpenAPI document", "/openapi.json")
    yield Heavy("the first list of systems", "/v1/systems")
    yield Heavy("a roster of 1 MB", "/v1/systems/palladium/roster", ROSTER.encode())
    yield Heavy("an import that is one value", "/v1/imports", b'{"a":[' + b"{}," * 2**22 + b"{}]}", 422)
    yield Heavy("an import that is one string", "/v1/imports", b'{"a":"' + b"," * 12 * 2**20 + b'"}', 422)

    for what, encounter in (("10,000 weapons", ARMED), ("4 MB of sheets", BULKY)):
        yield Heavy(f"{what}: creation", "/v1/encounters", encounter)
        fight = created(encounter)
        yield Heavy(f"{what}: an action", f"{fight}/actions", {"type": "start"})
        yield Heavy(f"{what}: choices", f"{fight}/choices")
        yield Heavy(f"{what}: a rewind", f"{fight}/rewind", {"to": 1})
        yield Heavy(f"{what}: a fork", f"{fight}/forks", {})
        yield Heavy(f"{what}: the roster", f"{fight}/roster")
        yield from _reviews(what, fight, http)

    crowd = created(CROWD)
    order = post(f"{crowd}/actions", {"type": "start"})["state"]["order"]
    for attacker in order[:-1]:
        post(f"{crowd}/actions", {"type": "attack", "actor": attacker, "target": order[-1]})
    yield Heavy("199 attacks waiting: choices", f"{crowd}/choices")
    yield Heavy("199 attacks waiting: odds", f"{crowd}/odds", status=422)

    fight = f"/v1/encounters/{long_fight}"
    for _ in range(10):
        post(f"{fight}/rewind", {"to": 1})
        post(f"{fight}/redo", {})
    yield from _reviews("a long fight", fight, http)


def _reviews(what: str, fight: str, http: httpx.Client) -> Iterator[Heavy]:
    fork = http.post(f"{fight}/forks", json={"at": 1}).json()["id"]
    paths = ("log?limit=1000", "log/1", "cast", "dice", "verification", "projections/hp_history", "export?format=csv")
    yield from (Heavy(f"{what}: {path}", f"{fight}/{path}") for path in paths)
    yield Heavy(f"{what}: compare", f"{fight}/compare?with={fork}")
    yield Heavy(f"{what}: export", f"{fight}/export")
    yield Heavy(f"{what}: import", "/v1/imports", http.get(f"{fight}/export").content)
