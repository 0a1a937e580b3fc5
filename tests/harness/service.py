"""The real `fracas` command, for a test."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from redis import Redis

from services.launch.folder import DataFolder
from tests.harness.programs import ROOT, redis_program
from tests.harness.waiting import eventually, free_port

FRACAS = [sys.executable, "-m", "services.cli.main"]
TOKEN = "the-admin-token-of-the-tests"


def environment(**env):
    """This process's environment with the given variables (None unsets one), and no other FRACAS_ setting."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FRACAS_")}
    merged = inherited | {"PYTHONPATH": ROOT} | env
    return {name: str(value) for name, value in merged.items() if value is not None}


def fracas(*arguments, input="", cwd=None, **env):
    """Runs a command to its end."""
    command = [*FRACAS, *map(str, arguments)]
    return subprocess.run(command, env=environment(**env), input=input, cwd=cwd, capture_output=True, text=True)


class Service:
    """`fracas serve`, `api` or `worker`, which can be stopped and started again on the same port."""

    def __init__(self, data_dir, command="serve", program=FRACAS, **env):
        self.data_dir, self.command, self.program, self.port = Path(data_dir), command, program, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {"FRACAS_DATA_DIR": data_dir, "FRACAS_PORT": self.port, "FRACAS_ADMIN_TOKEN": TOKEN} | env
        self.process = None
        self._family = set()
        self._scratch = tempfile.TemporaryDirectory(prefix="fracas-")
        self._log = Path(self._scratch.name, "output")

    @property
    def token(self):
        return self.env["FRACAS_ADMIN_TOKEN"] or (self.data_dir / "admin-token").read_text().strip()

    @property
    def output(self):
        """All that it has printed and logged, over all its starts."""
        return self._log.read_text(errors="replace")

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=30, trust_env=False)

    def redis(self):
        """A client of the Redis that `fracas serve` is using."""
        return Redis.from_url(DataFolder(self.data_dir).running().redis_url, decode_responses=True)

    def start(self, probe="/readyz"):
        with self._log.open("a") as output:
            self.process = subprocess.Popen(
                [*self.program, self.command],
                env=environment(**self.env),
                cwd=self._scratch.name,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        if self.command != "worker":
            with self.client(TOKEN) as client:
                eventually(lambda: self.process.poll() is not None or _ready(client, probe), "the service")
            assert self.process.poll() is None, self.output
        self.children()

    def stop(self):
        """Asks it to stop, and gives its exit status."""
        self.children()
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        """`kill -9`, for the main process alone."""
        self.children()
        self.process.kill()
        self.process.wait()

    def children(self):
        """Its child processes, which are remembered so that `close` leaves none behind."""
        children = []
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(self.process.pid).children(recursive=True)
        self._family.update(children)
        return children

    def close(self):
        try:
            if self.process:
                self.stop()
        finally:
            if self.process:
                self.kill()
            for child in self._family:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            if self.process:
                print(self.output)  # pytest shows it when the test fails.
            self._scratch.cleanup()


def _ready(client, probe):
    try:
        return client.get(probe).status_code == 200
    except httpx.TransportError:
        return False


@contextmanager
def serving(data_dir, command="serve", **env):
    """Runs the service on a free port. `env` holds whole variable names, as in `FRACAS_RATE_LIMIT=0`."""
    if not env.get("FRACAS_REDIS_URL"):
        redis_program()
    service = Service(data_dir, command, **env)
    try:
        service.start()
        yield service
    finally:
        service.close()
