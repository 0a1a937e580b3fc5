"""The link that signs a token in, and the address that it is at."""

import httpx
import pytest

from services.api.app import create_app
from tests.harness.api import ok, problem
from tests.harness.service import TOKEN

NETWORK, PUBLIC = "http://192.168.1.20:8420", "https://table.example"


@pytest.mark.parametrize(
    ("public_url", "network_url", "origin", "address"),
    [
        (None, None, "http://localhost:8420", "http://localhost:8420"),
        (None, NETWORK, "http://127.0.0.1:8420", NETWORK),
        (None, NETWORK, "http://[::1]:8420/", NETWORK),
        (None, NETWORK, "http://laptop.example:8420", "http://laptop.example:8420"),
        (PUBLIC, NETWORK, "http://laptop.example:8420", PUBLIC),
    ],
)
async def test_a_link_is_at_the_best_address_known(core, public_url, network_url, origin, address):
    core.settings.public_url = public_url
    app = create_app(core.settings, network_url)
    app.state.core = core
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=origin) as client:
        link = ok(await client.get("/v1/me/link", headers={"Authorization": f"Bearer {TOKEN}"}))
    assert link["url"] == f"{address}/#token={TOKEN}"
    assert (link["qr"] is None) == ("localhost" in address)


def test_a_page_names_its_own_origin_and_nothing_but_an_address(api):
    seat = api.start().seat("spectator").api
    assert ok(seat.get("/me/link", origin=PUBLIC))["url"] == f"{PUBLIC}/#token={seat.token}"
    assert seat.get("/me/link").headers["cache-control"] == "no-store"
    for origin in ("table.example", f"{PUBLIC}/#page", "http://" + "a" * 3000):
        problem(seat.get("/me/link", origin=origin), "invalid_request")
