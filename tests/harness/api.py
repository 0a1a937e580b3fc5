"""A thin client for tests that talk to the real service."""

import httpx

from tests.harness.waiting import eventually

SWORD = {"id": "sword", "damage": "2D6"}
FIGHTER = {"hp": 20, "sdc": 10, "hand_to_hand": True, "weapons": [SWORD]}


def ok(response):
    assert response.is_success, f"{response.status_code}: {response.text[:500]}"
    return response.json() if response.content else None


def problem(response, code):
    assert response.headers["content-type"] == "application/problem+json", response.text[:500]
    assert response.json()["code"] == code, response.text
    return response.json()


class Api:
    """Paths are under `/v1`."""

    def __init__(self, http: httpx.Client, token):
        self.http, self.token = http, token

    def using(self, token):
        return Api(self.http, token)

    def request(self, method, path, key=None, headers=None, **options):
        sent = {"Authorization": f"Bearer {self.token}", **({"Idempotency-Key": key} if key else {}), **(headers or {})}
        return self.http.request(method, "/v1" + path, headers=sent, **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params or None)

    def post(self, path, body=None, **options):
        return self.request("POST", path, json=body, **options)

    def delete(self, path):
        return self.request("DELETE", path)

    def new_key(self):
        """A client that sees only the encounters that it makes."""
        return self.using(ok(self.post("/keys", {}))["token"])

    def create(self, sheets=None, system="palladium", dice="table", **fields):
        """`sheets` maps each id to its sheet. The default is two swordsmen, `a` and `b`."""
        sheets = {"a": FIGHTER, "b": FIGHTER} if sheets is None else sheets
        combatants = [{"id": id, "name": id.title(), **sheet} for id, sheet in sheets.items()]
        body = {"system": system, "dice": dice, "combatants": combatants, **fields}
        return Fight(self, ok(self.post("/encounters", body)))

    def start(self, sheets=None, system="palladium", dice="table", **fields):
        """A fight at record 2, in the order of `sheets` unless the server makes every roll."""
        fight = self.create(sheets, system, dice, **fields)
        best = 4 if system == "fudge" else 20
        rolls = {f"{id}.initiative": {"total": best - n} for n, id in enumerate(fight.state["combatants"])}
        fight.act("start", **({} if dice == "server" else {"rolls": rolls}))
        return fight


class Fight:
    """One encounter, as one token sees it. Paths are under the encounter's."""

    def __init__(self, api, view):
        self.api, self.view, self.id, self.path = api, view, view["id"], f"/encounters/{view['id']}"

    seq = property(lambda self: self.view["seq"])
    state = property(lambda self: self.view["state"])

    def get(self, tail="", **params):
        return self.api.get(self.path + tail, **params)

    def post(self, tail, body=None, **options):
        return self.api.post(self.path + tail, body, **options)

    def delete(self, tail=""):
        return self.api.delete(self.path + tail)

    def write(self, tail, body=None, **options):
        self.view = ok(self.post(tail, body, **options))
        return self.view

    def act(self, type, actor=None, **fields):
        return self.write("/actions", {"type": type, **({"actor": actor} if actor else {}), **fields})

    def strike(self, die=12, actor="a", target="b"):
        """With the default sheets: a blow that does 7 if it lands."""
        return self.act("strike", actor, target=target, weapon="sword", rolls={"strike": die, "damage": [3, 4]})

    def fork(self, **body):
        return Fight(self.api, ok(self.post("/forks", body)))

    def seat(self, role, *combatants, **fields):
        granted = ok(self.post("/seats", {"role": role, "combatants": combatants, **fields}))
        seated = Fight(self.api.using(granted["token"]), self.view)
        seated.seat_id = granted["id"]
        return seated

    def log(self, **filters):
        records, after = [], 0
        while after is not None:
            page = ok(self.get("/log", after=after, **filters))
            records, after = records + page["records"], page["next"]
        return records

    def projection(self, name):
        def caught_up():  # The service waits only 5 seconds, and a busy machine may need longer.
            answer = self.get(f"/projections/{name}", min_seq=self.seq)
            return answer.status_code != 503 and ok(answer)["seq"] >= self.seq and answer

        return ok(eventually(caught_up, "the workers"))["data"]
