import re

import pytest

from tests.harness.api import Api, problem
from tests.harness.programs import ROOT
from tests.harness.redis_server import redis_server
from tests.harness.service import serving
from tests.harness.waiting import eventually
from tests.operations.scrapes import Scrape
from tests.services.live.streams import watching

SCRAPER = "the-token-of-prometheus"
COUNT = "request_duration_seconds_count"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("metrics"), "appendonly yes") as server:
        yield server


@pytest.fixture(scope="module")
def api(redis):
    """An API process with no worker behind it."""
    env = {"FRACAS_REDIS_URL": redis.url, "FRACAS_METRICS_TOKEN": SCRAPER}
    with serving(redis.folder, "api", **env) as service, service.client() as http:
        yield Api(http, service.token)


def scrape(api):
    return Scrape(api.http.get("/metrics", headers={"Authorization": f"Bearer {SCRAPER}"}))


def test_the_metrics_token_opens_nothing_else(api):
    assert scrape(api)("redis_up") == 1
    problem(api.using(SCRAPER).get("/encounters"), "unauthorized")
    problem(api.http.get("/metrics", headers={"Authorization": f"Bearer {SCRAPER}x"}), "unauthorized")


def test_requests_are_timed_by_route_and_refusals_counted_by_code(api):
    fight, before = api.start(), scrape(api)
    fight.strike()
    problem(fight.post("/actions", {"type": "ruling", "note": "Late.", "expected_seq": 1}), "stale_seq")
    after, route = scrape(api), {"method": "POST", "route": "/v1/encounters/{id}/actions"}
    assert after(COUNT, **route, status="201") - before(COUNT, **route, status="201") == 1
    assert after(COUNT, **route, status="409") == 1
    assert after("request_duration_seconds_sum", **route) > before("request_duration_seconds_sum", **route)
    assert (before("refusals_total", code="stale_seq"), after("refusals_total", code="stale_seq")) == (0, 1)


def test_no_caller_can_invent_a_label(api):
    for method, path in (("GET", "/v1/made-up"), ("PROPFIND", "/healthz"), ("GET", "/v1/encounters/made-up")):
        api.http.request(method, path)
    after = scrape(api)
    assert not [sample for sample in after.samples if re.search("made-up|PROPFIND", str(sample.labels))]
    assert after(COUNT, route="other", status="404") and after(COUNT, method="other", status="405")


def test_an_open_stream_is_counted_and_is_timed_to_its_first_byte(api):
    with watching(api.start()) as stream:
        stream.take(2)
        during = scrape(api)
    assert (during("open_streams"), during(COUNT, route="/v1/encounters/{id}/stream")) == (1, 1)
    eventually(lambda: scrape(api)("open_streams") == 0, "the stream to be forgotten")


def test_lag_grows_while_no_worker_lives_and_ends_when_one_does(api, redis):
    for _ in ("before any worker", "after one has died"):
        api.start()
        first = scrape(api)
        assert first("feed_backlog") >= 2
        eventually(lambda: scrape(api)("projection_lag_seconds") > first("projection_lag_seconds") > 0)  # noqa: B023
        with serving(redis.folder, "worker", FRACAS_REDIS_URL=redis.url):
            eventually(lambda: (now := scrape(api))("feed_backlog") == now("projection_lag_seconds") == 0, "a worker")


def test_it_still_answers_while_redis_is_down(api, redis):
    redis.kill()
    try:
        during = scrape(api)
    finally:
        redis.start()
    assert (during("redis_up"), during("queue_up"), during("projection_lag_seconds")) == (0, 0, None)
    eventually(lambda: (now := scrape(api))("redis_up") and now("queue_up"), "Redis")


def test_the_docs_list_every_metric(api):
    documented = re.findall(r"^\| `(fracas_\w+?)(?:_total)?`", (ROOT / "docs/operations.md").read_text(), re.MULTILINE)
    assert set(documented) == {family.name for family in scrape(api).families if family.name.startswith("fracas_")}
