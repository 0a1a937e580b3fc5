"""Finding a Redis server program, or installing one."""

import fcntl
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from services.runtime.settings import CannotStart
from services.store.requirements import OLDEST_REDIS

Command = list[str]


def installed_redis() -> Path | None:
    return next(installed_servers(), None)


def installed_servers() -> Iterator[Path]:
    """Each server that is new enough, on PATH or in the user's cache."""
    places = [*os.get_exec_path(), str(_conda_prefix() / "bin")]
    found = (shutil.which(name, path=place) for name in ("redis-server", "valkey-server") for place in places)
    seen = set()
    for path in filter(None, found):
        if (real := Path(path).resolve()) not in seen and _major_version(path) >= OLDEST_REDIS:
            yield Path(path).absolute()  # Not the real path: Debian's is a checker, unless called by this name.
        seen.add(real)


def ensure_redis(allowed: bool) -> Path:
    """Installs a server if there is none. A system package is installed only if `allowed`, or after asking."""
    if program := installed_redis() or _from_conda():
        return program
    needed = f"Fracas needs Redis {OLDEST_REDIS} or later, or Valkey, and found neither."
    commands = system_install(apt="redis-server", brew="redis")
    if commands and (allowed or _agrees(f"{needed} Run `{_one_line(commands)}`?")) and run_all(commands):
        if program := installed_redis():
            return program
        raise CannotStart(
            f"This system's Redis package is older than {OLDEST_REDIS}. Install micromamba, and Fracas will fetch "
            "a newer one with it; or set FRACAS_REDIS_URL."
        )
    raise CannotStart(f"{needed} Set FRACAS_REDIS_URL, or install one:\n  {_one_line(commands or _other_systems())}")


def system_install(apt: str, brew: str) -> list[Command]:
    """The commands that install a system package; none if the system has neither apt-get nor brew."""
    if shutil.which("apt-get"):
        apt_get = [*_as_root(), "apt-get"]
        return [[*apt_get, "update"], [*apt_get, "install", "-y", "--no-install-recommends", apt]]
    return [["brew", "install", brew]] if shutil.which("brew") else []


def run_all(commands: list[Command]) -> bool:
    """Whether the last one worked. The others only prepare: `apt-get update` fails if any one source is down."""
    worked = False
    for command in commands:
        _say(f"Running: {shlex.join(command)}")
        try:
            worked = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=2).returncode == 0
        except OSError as error:
            _say(f"Cannot run {command[0]}: {error.strerror}.")
            worked = False
    return worked


def _from_conda() -> Path | None:
    # Where conda is a shell function, these variables name the program behind it.
    names = ("micromamba", "mamba", "conda", os.environ.get("MAMBA_EXE", ""), os.environ.get("CONDA_EXE", ""))
    conda = next(filter(None, map(shutil.which, names)), None)
    if conda is None:
        return None
    prefix = _conda_prefix()
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        lock = prefix.with_suffix(".lock").open("a")
    except OSError as error:
        _say(f"Cannot install Redis into {prefix}: {error.strerror}.")
        return None
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not installed_redis():  # Another process may have done it while this one waited.
            _say(f"Installing conda-forge's Redis into {prefix}. This happens once.")
            shutil.rmtree(prefix, ignore_errors=True)
            source = ["--override-channels", "-c", "conda-forge", f"redis-server>={OLDEST_REDIS}"]
            run_all([[conda, "create", "-y", "-q", "-p", str(prefix), *source]])
    return installed_redis()


def _conda_prefix() -> Path:
    return user_cache_path("fracas", appauthor=False) / "redis"


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    return int(version[1]) if (version := re.search(r"\bv=(\d+)", said)) else 0


def _other_systems() -> list[Command]:
    for command in (["dnf", "install", "valkey"], ["pacman", "-S", "valkey"], ["apk", "add", "valkey"]):
        if shutil.which(command[0]):
            return [[*_as_root(), *command]]
    if sys.platform == "darwin":
        return [["brew", "install", "redis"]]
    return [["conda", "install", "-c", "conda-forge", "redis-server"]]


def _as_root() -> Command:
    return [] if os.geteuid() == 0 else ["sudo"]


def _agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _one_line(commands: list[Command]) -> str:
    return " && ".join(map(shlex.join, commands))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
