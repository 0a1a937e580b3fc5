"""The outside programs that tests need. Run as a module, it installs those that are missing."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path

from services.launch.install import ensure_redis, installed_redis, run_all, system_install
from services.runtime.settings import CannotStart

ROOT = Path(__file__).parents[2]
COMPOSE_PREFIX = ROOT / ".tools" / "compose"
SERVERS = {"redis-7.0": "redis-server=7.0", "redis-8": "redis-server>=8.6", "valkey": "valkey-server>=9"}
"""Servers that cannot read one another's RDB files. Debian 12 has the first."""
BROWSERS = (
    "chromium-headless-shell",  # The same engine with no window around it, which makes the tests a third quicker.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def missing(what):
    """Skips the test on a developer's machine, and fails it in CI."""
    import pytest

    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@cache
def redis_program():
    return str(installed_redis() or missing("Redis (which scripts/test installs)"))


def server_program(name):
    """One of `SERVERS`. It is not on PATH."""
    return _installed_server(name) or missing(f"{name} (which scripts/test installs, given micromamba or conda)")


def chromium_program():
    return _installed_chromium() or missing("Chromium (which scripts/test installs)")


def node_program():
    return shutil.which("node") or missing("Node")


def compose_program(name):
    """`docker-compose`, which checks a file without an engine, or `caddy`, the proxy that the file runs."""
    return _installed_for_compose(name) or missing(f"{name} (which scripts/test installs, given micromamba or conda)")


def _installed_for_compose(name):
    return shutil.which(name, path=COMPOSE_PREFIX / "bin") or shutil.which(name)


def ensure_compose_programs():
    if not all(map(_installed_for_compose, ("docker-compose", "caddy"))):
        _from_conda(COMPOSE_PREFIX, "docker-compose>=2.24", "caddy>=2.8")


def _installed_server(name):
    return next((ROOT / ".tools" / name / "bin").glob(f"{name.split('-')[0]}-server"), None)


def ensure_servers():
    for name, package in SERVERS.items():
        if not _installed_server(name):
            _from_conda(ROOT / ".tools" / name, package)


def _from_conda(prefix, *packages):
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        shutil.rmtree(prefix, ignore_errors=True)
        run_all(
            [[conda, "create", "-y", "-q", "-p", str(prefix), "--override-channels", "-c", "conda-forge", *packages]]
        )


def _installed_chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def ensure_chromium(gave_up=ROOT / ".tools" / "no-chromium"):
    """Outside CI a failure is remembered, so that it does not hold up every later run."""
    in_ci = os.environ.get("CI")
    if not _installed_chromium() and (in_ci or not gave_up.exists()):
        print("Installing Chromium for the browser tests...", file=sys.stderr)
        if not (shutil.which("apt-get") and run_all(system_install(apt="chromium-headless-shell", brew=""))):
            run_all(system_install(apt="chromium", brew="chromium"))
    if _installed_chromium():
        return
    if in_ci:
        raise CannotStart("Chromium could not be installed, and CI needs it.")
    gave_up.parent.mkdir(exist_ok=True)
    gave_up.touch()
    print(f"No Chromium, so the browser tests are skipped. Delete {gave_up} to try again.", file=sys.stderr)


if __name__ == "__main__":
    try:
        ensure_redis(allowed=True)
        ensure_chromium()
        ensure_compose_programs()
        ensure_servers()
    except CannotStart as error:
        sys.exit(str(error))
