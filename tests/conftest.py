"""Fixtures that the whole suite shares."""

import pytest

from services.core import connected
from services.runtime.settings import Settings
from tests.harness.api import Api
from tests.harness.browser import browsing, chromium
from tests.harness.cluster import redis_cluster
from tests.harness.contract import Contract
from tests.harness.redis_server import redis_server
from tests.harness.service import TOKEN, serving


def pytest_collection_modifyitems(items):
    """The rules' coverage is earned by rule tests, not by random play. Tracing the rest would only slow it."""
    for item in items:
        by_rule_test = item.nodeid.startswith("tests/rules/") and not item.path.name.startswith("test_random_")
        if not by_rule_test or item.get_closest_marker("slow"):
            item.add_marker("no_cover")


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One real `fracas serve`. A test that stops or reconfigures a service starts its own."""
    with serving(
        tmp_path_factory.mktemp("service"), FRACAS_RATE_LIMIT=0, FRACAS_WEBHOOKS_ALLOW_PRIVATE=True
    ) as running:
        yield running


@pytest.fixture(scope="session")
def api(service):
    """Every answer that it gets is held to the OpenAPI document."""
    with service.client() as http:
        http.event_hooks["response"].append(Contract(service.url))
        yield Api(http, service.token)


@pytest.fixture(scope="session")
def scratch_redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def scratch_cluster(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
async def core(scratch_redis):
    """The service's parts in this process, on an empty real Redis, with no worker running."""
    with scratch_redis.client() as client:
        client.flushall()
    async with connected(Settings(redis_url=scratch_redis.url, admin_token=TOKEN)) as wired:
        yield wired


@pytest.fixture(scope="module")
def launched_chromium():
    with chromium() as launched:
        yield launched


@pytest.fixture
def browser(launched_chromium):
    """`browser.page(url)` opens a page. A module that uses it can hold no async test."""
    with browsing(launched_chromium) as opened:
        yield opened
