import io
import os

import pytest

from services.launch import install
from services.launch.install import ensure_redis
from services.runtime.settings import CannotStart
from tests.harness.programs import ensure_chromium
from tests.services.launch.fakes import FakePath

APT = ["apt-get update", "apt-get install -y --no-install-recommends redis-server"]


@pytest.fixture
def path(tmp_path, monkeypatch):
    fake = FakePath(tmp_path)
    fake.borrow("mkdir", "chmod")
    monkeypatch.setenv("PATH", str(fake.bin))
    for name in ("MAMBA_EXE", "CONDA_EXE", "CI"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(install, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    return fake


def installs(folder, version="8.0.1"):
    server = f'"{folder}/redis-server"'
    return f"mkdir -p \"{folder}\"; printf '#!/bin/sh\\necho Redis server v={version}' >{server}; chmod +x {server}"


def types(monkeypatch, answer):
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
def test_a_server_on_the_path_is_used(path, name):
    server = path.add(name, "echo Server v=7.2.5")
    path.add("micromamba")
    assert ensure_redis(allowed=True) == server
    assert path.calls == [f"{name} --version"]


def test_a_server_that_is_too_old_is_passed_over(path):
    path.add("redis-server", "echo Redis server v=6.0.16")
    valkey = path.add("valkey-server", "echo Valkey server v=10.0.0")
    assert ensure_redis(allowed=False) == valkey


@pytest.mark.parametrize("conda", ["micromamba", "mamba", "conda"])
def test_conda_installs_into_the_cache_once_and_unasked(path, tmp_path, conda):
    path.add(conda, installs("$5/bin"))
    path.add("apt-get")
    prefix = tmp_path / "cache/redis"
    assert ensure_redis(allowed=False) == ensure_redis(allowed=False) == prefix / "bin/redis-server"
    assert path.calls == [f"{conda} create -y -q -p {prefix} --override-channels -c conda-forge redis-server>=7"]


def test_the_system_package_follows_a_failed_conda(path):
    path.add("conda", "exit 1")
    path.add("apt-get", f'[ "$1" = install ] || exit 100; {installs(path.bin)}')
    assert ensure_redis(allowed=True) == path.bin / "redis-server"
    assert path.calls[1:] == APT


def test_apt_needs_sudo_for_anyone_but_root(path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    path.add("apt-get")
    path.add("sudo", installs(path.bin))
    ensure_redis(allowed=True)
    assert path.calls == [f"sudo {command}" for command in APT]


def test_the_system_package_is_installed_after_a_yes(path, monkeypatch, capsys):
    path.add("brew", installs(path.bin))
    types(monkeypatch, "Y\n")
    assert ensure_redis(allowed=False) == path.bin / "redis-server"
    assert "Run `brew install redis`? [y/N]" in capsys.readouterr().err


@pytest.mark.parametrize("answer", ["n\n", "\n", "", None])
def test_without_a_yes_the_line_to_run_is_printed(path, monkeypatch, answer):
    path.add("apt-get")
    if answer is not None:
        types(monkeypatch, answer)
    with pytest.raises(CannotStart, match=" && ".join(APT)):
        ensure_redis(allowed=False)
    assert path.calls == []


def test_another_system_gets_its_own_line(path):
    path.add("dnf")
    with pytest.raises(CannotStart, match="dnf install valkey"):
        ensure_redis(allowed=True)
    assert path.calls == []


def test_a_system_package_that_is_too_old_is_named(path):
    path.add("apt-get", installs(path.bin, "6.0.16"))
    with pytest.raises(CannotStart, match="older than 7"):
        ensure_redis(allowed=True)


def test_a_failure_to_install_chromium_is_remembered_and_stops_only_ci(path, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.harness.programs.BROWSERS", ["chromium"])
    path.add("brew", "exit 1")
    ensure_chromium(tmp_path / "gave-up")
    ensure_chromium(tmp_path / "gave-up")
    assert path.calls == ["brew install chromium"]
    monkeypatch.setenv("CI", "true")
    with pytest.raises(CannotStart, match="CI needs it"):
        ensure_chromium(tmp_path / "gave-up")
