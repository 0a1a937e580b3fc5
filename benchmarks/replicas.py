"""What `FRACAS_REPLICAS=1` costs. Two services each have a primary and a replica on loopback, and one waits for its."""

import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from benchmarks.actions import CONNECTIONS, compare, player
from benchmarks.rig import TOKEN, Result, serving
from services.launch.install import ensure_redis
from services.store.requirements import DURABLE


async def measure() -> list[Result]:
    with ExitStack() as stack:
        rivals = []
        for replicas in ("0", "1"):
            primary = stack.enter_context(_redis())
            stack.enter_context(_redis("--replicaof", "127.0.0.1", str(primary)))
            url = f"redis://127.0.0.1:{primary}"
            service = stack.enter_context(serving(FRACAS_REDIS_URL=url, FRACAS_REPLICAS=replicas))
            rivals.append([await player(service.port, TOKEN) for _ in range(CONNECTIONS)])
        (free_rate, rate), (free_wait, wait) = await compare(rivals)
    return [
        Result(
            f"actions a second, {CONNECTIONS} connections, waiting for a replica",
            f"{rate:,.0f} against {free_rate:,.0f}: {rate / free_rate:.2f}",
        ),
        Result(
            "median latency, one client, waiting for a replica",
            f"{wait:.2f} ms against {free_wait:.2f}: {wait / free_wait:.2f}",
        ),
    ]


@contextmanager
def _redis(*flags: str) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = DURABLE | {"bind": "127.0.0.1", "port": str(port), "save": "", "repl-diskless-sync-delay": "0"}
    command = [str(ensure_redis(False)), *(word for name, value in config.items() for word in (f"--{name}", value))]
    with (
        tempfile.TemporaryDirectory(prefix="fracas-") as folder,
        subprocess.Popen([*command, *flags], cwd=folder, stdout=subprocess.DEVNULL) as process,
    ):
        try:
            yield port
        finally:
            process.terminate()
