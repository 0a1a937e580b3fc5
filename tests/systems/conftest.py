"""A service with more systems than Fracas's own."""

import pytest

from tests.harness.api import Api
from tests.harness.contract import Contract
from tests.harness.packages import install, install_pillows
from tests.harness.service import serving

UNSOUND = """
import dataclasses
from collections.abc import Callable

from events.sheets import Sheet
from tests.rules import toy

class Walled(toy.Yard):
    gate: Callable[[], None]

IMPOSTOR = dataclasses.replace(toy.SYSTEM, name="duel")
PLAIN = dataclasses.replace(toy.SYSTEM, name="plain", sheet=Sheet)
WALLED = dataclasses.replace(toy.SYSTEM, name="walled", state=Walled)
"""


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    """The documented system, the one that was written against the first release, and some that cannot be used."""
    site = tmp_path_factory.mktemp("site")
    install(site, "snowballs", {"fracas.systems": {"snowballs": "tests.rules.toy:SYSTEM"}})
    offers = {
        name: f"unsound:{value}" for name, value in (("duel", "IMPOSTOR"), ("plain", "PLAIN"), ("walled", "WALLED"))
    }
    offers |= {"lost": "no_such_module:SYSTEM", "misnamed": "tests.rules.toy:SYSTEM"}
    install(site, "unsound", {"fracas.systems": offers}, unsound=UNSOUND)
    return install_pillows(site)


@pytest.fixture(scope="session")
def host(tmp_path_factory, packages):
    with serving(tmp_path_factory.mktemp("host"), PYTHONPATH=packages, FRACAS_RATE_LIMIT=0) as running:
        yield running


@pytest.fixture(scope="session")
def admin(host):
    with host.client() as http:
        http.event_hooks["response"].append(Contract(host.url))
        yield Api(http, host.token)
