"""Two API processes, two workers and a durable store, with a proxy on every line between them."""

import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import httpx

from tests.faults.stores import STORES, Alone
from tests.harness.proxy import Proxy
from tests.harness.service import FRACAS, TOKEN, environment
from tests.harness.waiting import eventually

READY = {"api": r'"url": "http://127\.0\.0\.1:(\d+)"', "worker": "The worker is starting"}


class Part:
    """`fracas api` or `fracas worker`. Each life of an API takes a free port, which its log names."""

    def __init__(self, command, name, folder, line, program, settings):
        self.command, self.name, self.line, self._program = command, name, line, program
        self._settings = settings
        self.log = folder / f"{name}.log"
        self.process = self._ready = None
        self._born_at = 0

    def start(self):
        settings = environment(
            **self._settings,
            FRACAS_ADMIN_TOKEN=TOKEN,
            FRACAS_DATA_DIR=self.log.parent,
            FRACAS_PORT=0,
            FRACAS_RATE_LIMIT=0,
            FRACAS_WEBHOOKS_ALLOW_PRIVATE=True,
            FRACAS_LOG_FORMAT="json",
        )
        with self.log.open("ab") as output:
            self._born_at, self._ready = output.tell(), None
            self.process = subprocess.Popen(
                [*self._program, self.command], env=settings, cwd=self.log.parent, stdout=output, stderr=output
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ready(self):
        if self.process.poll() is not None:
            return None
        self._ready = self._ready or re.search(READY[self.command], self.this_life())
        return self._ready

    def port(self):
        return int(ready[1]) if (ready := self.ready()) else None

    def this_life(self):
        return self.log.read_bytes()[self._born_at :].decode(errors="replace")

    def revive(self):
        """As a supervisor would. A process may refuse to start without Redis, but none may die of a fault."""
        if self.process.poll() is not None:
            said = self.this_life()
            assert "fracas: " in said, f"{self.name} died by itself:\n{said[-3000:]}"
            self.start()

    def wait(self):
        eventually(lambda: self.revive() or self.ready(), self.name, patience=600)


class Deployment(NamedTuple):
    store: Alone
    apis: list[Part]
    workers: list[Part]
    doors: list[Proxy]
    """One in front of each API."""

    parts = property(lambda self: self.apis + self.workers)
    proxies = property(lambda self: self.doors + [part.line for part in self.parts])

    def clients(self, stack, timeout):
        """One for each API."""
        options = {"headers": {"Authorization": f"Bearer {TOKEN}"}, "trust_env": False, "verify": False}
        urls = [f"http://127.0.0.1:{door.port}/v1" for door in self.doors]
        return [stack.enter_context(httpx.Client(base_url=url, timeout=timeout, **options)) for url in urls]

    def sleep(self, seconds):
        time.sleep(seconds)
        for part in self.parts:
            part.revive()

    def wait(self):
        for part in self.parts:
            part.wait()


@contextmanager
def deployed(folder, plan):
    without = plan.without
    program = [sys.executable, "-m", "tests.faults.unguarded", ",".join(without)] if without else FRACAS
    with ExitStack() as stack:
        store = STORES[plan.redis](stack, folder / "redis")

        def proxy(upstream, news):
            stack.callback((made := Proxy(upstream, news)).close)
            return made

        def part(command, number, news):
            line = proxy(store.socket, news)
            settings = store.settings(f"redis://127.0.0.1:{line.port}") | {"FRACAS_REPLICAS": plan.replicas}
            made = Part(command, f"{command}-{number}", folder, line, program, settings)
            made.start()
            stack.callback(made.kill)
            return made

        apis = [part("api", number, news=b"written") for number in (1, 2)]
        workers = [part("worker", number, news=b":feed") for number in (1, 2)]
        deployment = Deployment(store, apis, workers, [proxy(api.port, news=b"201 Created") for api in apis])
        deployment.wait()
        yield deployment
