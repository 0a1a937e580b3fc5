"""The reference pages keep step with the service."""

import re

from services.runtime.problems import STATUS
from tests.harness.service import ROOT
from tests.services.api.test_rights import RIGHTS, E


def test_each_error_code_is_documented_with_its_status():
    rows = re.findall(r"^\| `(\w+)` \| (\d{3}) \|", (ROOT / "docs/errors.md").read_text(), re.MULTILINE)
    assert {code: int(status) for code, status in rows} == STATUS


def test_each_route_is_documented():
    rows = re.findall(r"^\| `((?:GET|POST|PUT|PATCH|DELETE) \S+)`", (ROOT / "docs/api.md").read_text(), re.MULTILINE)
    assert {row.replace(" E", f" {E}") for row in rows} == set(RIGHTS)
