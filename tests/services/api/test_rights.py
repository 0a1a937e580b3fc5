"""Every route in the OpenAPI document, tried with every kind of token."""

import re

import pytest

from tests.harness.api import Api, Fight

ADMIN = {"admin"}
OWNERS = {"admin", "own key", "other key"}
GMS = {"admin", "own key", "gm"}
PLAYERS = GMS | {"player"}
AUDITORS = GMS | {"auditor"}
WATCHERS = GMS | {"player", "spectator", "auditor"}
OUTSIDERS = {"other key", "other gm"}
ANY_TOKEN = WATCHERS | OUTSIDERS
NO_TOKEN = {"nobody", "a guess", "revoked"}
EVERYONE = ANY_TOKEN | NO_TOKEN

E = "/v1/encounters/{id}"
RIGHTS = {
    "GET /healthz": EVERYONE,
    "GET /readyz": EVERYONE,
    "GET /metrics": ADMIN,
    "GET /fracas.js": EVERYONE,
    "GET /foundry/module.json": EVERYONE,
    "GET /foundry/module.zip": EVERYONE,
    "GET /v1/me": ANY_TOKEN,
    "GET /v1/me/link": ANY_TOKEN,
    "GET /v1/systems": ANY_TOKEN,
    "GET /v1/systems/{system}/roster": ANY_TOKEN,
    "POST /v1/systems/{system}/roster": ANY_TOKEN,
    "GET /v1/examples": ANY_TOKEN,
    "GET /v1/encounters": ANY_TOKEN,
    "POST /v1/encounters": OWNERS,
    "GET /v1/sheets": OWNERS,
    "POST /v1/sheets/{system}": OWNERS,
    "PUT /v1/sheets/{system}/{sheet}": OWNERS,
    "GET /v1/sheets/{system}/{sheet}": OWNERS,
    "DELETE /v1/sheets/{system}/{sheet}": OWNERS,
    "POST /v1/keys": ADMIN,
    "GET /v1/keys": ADMIN,
    "DELETE /v1/keys/{key}": ADMIN,
    "POST /v1/rebuild": ADMIN,
    "GET /v1/rebuild": ADMIN,
    f"GET {E}": WATCHERS,
    f"PATCH {E}": GMS,
    f"DELETE {E}": GMS,
    f"GET {E}/me": WATCHERS,
    f"POST {E}/sequels": GMS,
    f"GET {E}/previous": AUDITORS,
    "GET /v1/trash": OWNERS,
    "POST /v1/trash/{id}/restore": OWNERS,
    f"PATCH {E}/seats/{{seat}}": GMS,
    f"POST {E}/actions": PLAYERS,
    f"POST {E}/autoplay": GMS,
    f"POST {E}/roster": GMS,
    f"GET {E}/choices": WATCHERS,
    f"GET {E}/odds": WATCHERS,
    f"POST {E}/simulations": GMS,
    f"GET {E}/simulations": AUDITORS,
    f"GET {E}/simulations/{{simulation}}": AUDITORS,
    f"DELETE {E}/simulations/{{simulation}}": GMS,
    f"POST {E}/simulations/{{simulation}}/forks": GMS,
    f"POST {E}/rewind": GMS,
    f"POST {E}/amendments": GMS,
    f"POST {E}/carry": GMS,
    f"POST {E}/undo": GMS,
    f"POST {E}/redo": GMS,
    f"POST {E}/forks": GMS,
    f"GET {E}/forks": WATCHERS,
    f"GET {E}/compare": AUDITORS,
    f"GET {E}/log": WATCHERS,
    f"GET {E}/log/{{seq}}": WATCHERS,
    f"GET {E}/transcript": WATCHERS,
    f"GET {E}/cast": WATCHERS,
    f"GET {E}/roster": WATCHERS,
    f"GET {E}/stream": WATCHERS,
    f"POST {E}/tickets": WATCHERS,
    f"GET {E}/dice": AUDITORS,
    f"GET {E}/verification": AUDITORS,
    f"GET {E}/export": AUDITORS,
    "POST /v1/imports": OWNERS,
    f"POST {E}/dice/reveal": GMS,
    f"GET {E}/projections/{{name}}": WATCHERS,
    f"POST {E}/seats": GMS,
    f"GET {E}/seats": AUDITORS,
    f"DELETE {E}/seats/{{seat}}": GMS,
    f"POST {E}/webhooks": GMS,
    f"GET {E}/webhooks": AUDITORS,
    f"DELETE {E}/webhooks/{{webhook}}": GMS,
    f"GET {E}/webhooks/{{webhook}}/deliveries": AUDITORS,
    f"POST {E}/webhooks/{{webhook}}/deliveries": GMS,
    f"POST {E}/webhooks/{{webhook}}/resume": GMS,
    "POST /v1/webhooks": OWNERS,
    "GET /v1/webhooks": OWNERS,
    "DELETE /v1/webhooks/{webhook}": OWNERS,
    "GET /v1/webhooks/{webhook}/deliveries": OWNERS,
    "POST /v1/webhooks/{webhook}/deliveries": OWNERS,
    "POST /v1/webhooks/{webhook}/resume": OWNERS,
}


def test_every_route_is_classified(api):
    paths = api.http.get("/openapi.json").json()["paths"]
    assert {f"{method.upper()} {path}" for path, operations in paths.items() for method in operations} == set(RIGHTS)


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_a_monitor_may_ask_with_head(api, path):
    assert api.http.head(path, headers={"Authorization": ""}).status_code == 200


@pytest.fixture(scope="module")
def outsiders(api):
    other = api.new_key()
    return {"other key": other.token, "other gm": other.create().seat("gm").api.token}


def cast(api, outsiders):
    key = api.new_key()
    fight = key.start()
    revoked = fight.seat("gm")
    fight.delete(f"/seats/{revoked.seat_id}")
    seats = {role: fight.seat(role).api.token for role in ("gm", "spectator", "auditor")}
    tokens = {"admin": api.token, "own key": key.token, "player": fight.seat("player", "a").api.token}
    return fight, tokens | seats | outsiders | {"nobody": None, "a guess": "guess", "revoked": revoked.api.token}


def answer_to(api: Api, fight: Fight, route, token):
    """The status and code. The body is one that no route accepts, so a caller who is let in changes nothing."""
    method, path = route.split()
    path = re.sub(r"{\w+}", "nothing", path.replace("{id}", fight.id))
    headers = {"Authorization": f"Bearer {token}" if token else ""}
    with api.http.stream(
        method, path, headers=headers, content=b"[[" if method in ("POST", "PUT", "PATCH") else None
    ) as response:
        if response.is_success:
            return response.status_code, ""
        response.read()
        return response.status_code, response.json()["detail"]


@pytest.fixture(scope="module")
def table(api, outsiders):
    return cast(api, outsiders)


@pytest.mark.parametrize("route", RIGHTS)
def test_each_caller_is_let_in_or_kept_out(api, table, outsiders, route):
    for who in sorted(EVERYONE):
        fight, tokens = cast(api, outsiders) if route == f"DELETE {E}" else table
        status, detail = answer_to(api, fight, route, tokens[who])
        unreached = status == 404 and "no such encounter" in detail
        if who in RIGHTS[route]:
            assert status not in (401, 403) and status < 500 and not unreached, (who, status, detail)
        elif who in NO_TOKEN:
            assert status == 401, who
        elif who in OUTSIDERS and E in route:
            assert unreached, (who, status, detail)
        else:
            assert status == 403, (who, status, detail)
