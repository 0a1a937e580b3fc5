"""The console's files, as they are served."""

import httpx
import pytest

from rules.registry import ENGINES
from tests.harness.api import problem
from tests.harness.programs import ROOT

STATIC = ROOT / "services" / "console" / "static"


@pytest.fixture(scope="module")
def stranger(service):
    with httpx.Client(base_url=service.url, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/", "text/html"), ("/console/main.js", "javascript"), ("/console/styles/base.css", "text/css")],
)
def test_a_file_needs_no_token_and_carries_a_strict_policy(stranger, path, kind):
    response = stranger.get(path)
    policy = dict(rule.split(" ", 1) for rule in response.headers["content-security-policy"].split("; "))
    assert kind in response.headers["content-type"]
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}


def test_an_unchanged_file_is_not_sent_again(stranger):
    etag = stranger.get("/console/main.js").headers["etag"]
    assert stranger.get("/console/main.js", headers={"If-None-Match": etag}).status_code == 304


@pytest.mark.parametrize("path", ["nothing.js", "", "styles", "%2e%2e/routes.py", "a%00b", "x" * 5000])
def test_nothing_but_its_files_is_served(stranger, path):
    problem(stranger.get(f"/console/{path}"), "not_found")


def test_the_console_knows_no_system_by_name():
    files = [path for path in STATIC.rglob("*") if path.is_file()]
    assert files
    assert [(path.name, name) for path in files for name in ENGINES if name in path.read_text().lower()] == []
