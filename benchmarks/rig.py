"""A real `fracas serve` to measure, with an fsync on every write, and the way results are told."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from services.launch.folder import DataFolder

TOKEN = "the-admin-token-of-the-benchmarks"


class Result(NamedTuple):
    measure: str
    figures: str
    target: str = ""
    met: bool | None = None


class Service(NamedTuple):
    port: int
    redis_url: str
    pid: int


@contextmanager
def running(*command: str, **env: str) -> Iterator[int]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FRACAS_")}
    with subprocess.Popen([sys.executable, *command], env=inherited | env, stdout=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.terminate()


@contextmanager
def serving(**env: str) -> Iterator[Service]:
    with tempfile.TemporaryDirectory(prefix="fracas-") as folder:
        serve = ("-m", "services.cli.main", "serve", "--port", "0", "--data-dir", folder)
        with running(*serve, FRACAS_ADMIN_TOKEN=TOKEN, FRACAS_RATE_LIMIT="0", FRACAS_LOG_LEVEL="warning", **env) as pid:
            for _ in range(600):
                if (notice := DataFolder(Path(folder)).running()) and notice.redis_url:
                    yield Service(int(notice.url.rpartition(":")[2]), notice.redis_url, pid)
                    return
                time.sleep(0.1)
            raise RuntimeError("fracas serve did not start")


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * share))]
