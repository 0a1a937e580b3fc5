"""import-linter keeps redis-py inside the store. This keeps the store's own connection from being used outside it."""

import re

from tests.harness.service import ROOT

SERVICES = ROOT / "services"
A_COMMAND = re.compile(r"\bdb\.(call|run|block|client)\b")


def test_only_the_store_issues_redis_commands():
    issuing = [path for path in SERVICES.rglob("*.py") if A_COMMAND.search(path.read_text())]
    assert {path.relative_to(SERVICES).parts[0] for path in issuing} == {"store"}
