"""What a page on another origin is told."""

import httpx
import pytest

from services.api.app import create_app
from services.runtime.settings import Settings

TABLE = "https://table.example"


@pytest.fixture
async def page():
    """The app has not been started, so a route that needs its parts fails as a bug would."""
    app = create_app(Settings(cors_origins=f"{TABLE}:443, http://old.example:80/, http://odd.example:443"))
    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    async with httpx.AsyncClient(transport=transport, base_url="http://fracas", headers={"Origin": TABLE}) as client:
        yield client


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "PATCH", "DELETE"])
async def test_a_listed_origin_alone_may_reach_a_private_network(page, method):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Private-Network": "true"}
    for origin in (TABLE, "http://old.example", "http://odd.example:443"):
        answer = await page.options("/v1/me", headers=asked | {"Origin": origin})
        assert (answer.status_code, answer.headers["access-control-allow-private-network"]) == (200, "true")
        assert answer.headers["access-control-allow-origin"] == origin
    stranger = await page.options("/v1/me", headers=asked | {"Origin": "http://odd.example"})
    assert stranger.status_code == 400 and "access-control-allow-origin" not in stranger.headers


async def test_a_page_can_read_a_500(page):
    answer = await page.get("/v1/me", headers={"Authorization": "Bearer some-token"})
    assert (answer.status_code, answer.json()["code"]) == (500, "internal_error")
    assert answer.headers["access-control-allow-origin"] == TABLE
