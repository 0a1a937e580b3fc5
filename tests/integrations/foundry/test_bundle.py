"""What Foundry's server is given."""

import httpx
import pytest

from services.api.app import create_app


@pytest.mark.parametrize("public_url", [None, "https://fracas.example"])
async def test_the_manifests_addresses_are_absolute(core, public_url):
    core.settings.public_url = public_url
    app = create_app(core.settings)
    app.state.core = core
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://asked.example:8420") as client:
        manifest = (await client.get("/foundry/module.json")).json()
    folder = f"{public_url or 'http://asked.example:8420'}/foundry"
    assert (manifest["manifest"], manifest["download"]) == (f"{folder}/module.json", f"{folder}/module.zip")
