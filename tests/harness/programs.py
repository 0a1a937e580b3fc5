"""The outside programs that tests need."""

import os
import shutil

import pytest


def missing(what):
    """Skips the test on a developer's machine, and fails it in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed; scripts/test installs it")


def redis_program():
    return shutil.which("redis-server") or shutil.which("valkey-server") or missing("Redis")
