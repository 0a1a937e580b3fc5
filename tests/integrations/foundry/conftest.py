"""A world with the module installed, and a real Fracas on another origin."""

from threading import Thread

import pytest

from tests.harness.api import Api
from tests.harness.service import serving
from tests.integrations.foundry.world import World, installed


@pytest.fixture(scope="module")
def server():
    with World() as running:
        Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def host(tmp_path_factory, server):
    """A test may stop it, if it starts it again."""
    with serving(tmp_path_factory.mktemp("host"), FRACAS_CORS_ORIGINS=server.url) as service:
        server.module = installed(f"{service.url}/foundry/module.json")
        yield service


@pytest.fixture
def key(host):
    with host.client() as http:
        yield Api(http, host.token).new_key()


@pytest.fixture
def world(server, host):
    """Two GMs, of whom Gil is here, two players, and an empty combat."""
    server.reset("rifts-megaverse")
    server.create("User", "gil", name="Gil", isGM=True, active=True)
    server.create("User", "hal", name="Hal", isGM=True)
    for player in ("ann", "bob"):
        server.create("User", player, name=player.title(), active=True)
    server.create("Combat", "combat")
    return server
