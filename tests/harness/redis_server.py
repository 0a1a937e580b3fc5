"""A real Redis for a test."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import redis

from tests.harness.programs import redis_program
from tests.harness.waiting import eventually


class RedisServer:
    def __init__(self, folder, socket, config):
        self.folder, self.socket, self.config = Path(folder), socket, config
        self.url = f"unix://{socket}"
        self.process = None

    def start(self):
        """Starts it, or starts it again on the same socket and files."""
        self.folder.mkdir(parents=True, exist_ok=True)
        log = self.folder / "redis.log"
        lines = ["port 0", f"unixsocket {self.socket}", 'save ""', *self.config]
        with log.open("a") as output:
            self.process = subprocess.Popen(
                [redis_program(), "-"], cwd=self.folder, stdin=subprocess.PIPE, stdout=output, stderr=output, text=True
            )
        with self.process.stdin as config:
            config.write("\n".join(lines) + "\n")
        eventually(lambda: self._answers() or self.process.poll() is not None, "Redis")
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def client(self, **options):
        return redis.Redis.from_url(self.url, **options)

    def tell(self, *command):
        with self.client(decode_responses=True) as client:
            return client.execute_command(*command)

    def _answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False


@contextmanager
def redis_server(folder, *config):
    """Runs Redis in `folder`, with lines of redis.conf such as "appendonly yes". By default it saves nothing."""
    # A socket's path holds about 100 bytes, which pytest's folders can outgrow.
    with tempfile.TemporaryDirectory(prefix="fracas-", dir="/tmp") as short:
        server = RedisServer(folder, Path(short, "redis.sock"), config)
        try:
            server.start()
            yield server
        finally:
            if server.process:
                server.kill()
