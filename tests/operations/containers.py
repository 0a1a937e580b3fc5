"""docker-compose.yml without a container engine: each container is a process with a loopback address of its own."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.harness.programs import ROOT, compose_program, redis_program
from tests.harness.service import environment
from tests.harness.waiting import eventually, free_port


def compose_config(folder, **dot_env):
    """Has Compose itself read a copy of the file, beside a `.env` that holds these."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in dot_env.items()))
    command = [compose_program("docker-compose"), "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"HOME": str(folder)}, capture_output=True, text=True)


def instructions(name):
    """What follows each such instruction in the Dockerfile."""
    return re.findall(rf"^{name} (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)


class Container:
    def __init__(self, stack, name, number, address):
        self.stack, self.service, self.address = stack, stack.services[name], address
        self.folder = stack.folder / f"{name}-{number}"
        self.folder.mkdir()
        image = (
            dict(pair.split("=") for pair in shlex.split(instructions("ENV")[-1])) if "build" in self.service else {}
        )
        given = image | self.service.get("environment", {})
        self.env = environment(**{name: self._local(value) for name, value in given.items()})
        programs = (Path(sys.executable).parent, Path(redis_program()).resolve().parent, os.environ["PATH"])
        self.env |= {"PATH": ":".join(map(str, programs)), "HOME": str(self.folder), "no_proxy": "*"}
        self.process = None

    def start(self):
        with (self.folder / "output").open("a") as output:
            self.process = subprocess.Popen(
                self._command(), env=self.env, cwd=self.folder, stdout=output, stderr=output
            )

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def healthy(self):
        kind, *check = map(self._local, self.service["healthcheck"]["test"])
        command = ["sh", "-c", *check] if kind == "CMD-SHELL" else check
        return subprocess.run(command, env=self.env, capture_output=True).returncode == 0

    def wait_until_healthy(self):
        eventually(lambda: self.healthy() or self.process.poll() is not None, f"{self.folder.name} to be healthy")
        assert self.process.poll() is None, self.output

    def run(self, *arguments, **options):
        """As `docker compose run` does."""
        return subprocess.run([*self._entrypoint(), *arguments], env=self.env, capture_output=True, **options)

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def _entrypoint(self):
        return json.loads(instructions("ENTRYPOINT")[-1])

    def _command(self):
        if "build" in self.service:
            return [*self._entrypoint(), *map(self._local, self.service["command"])]
        if self.service["image"].startswith("redis:"):
            _, *options = self.service["command"]
            return [redis_program(), *options, "--bind", self.address, "--port", self.stack.ports["6379"]]
        text = self._local((ROOT / "Caddyfile").read_text())
        text = text.replace("refresh 2s", f"refresh 2s\nresolvers 127.0.0.1:{self.stack.dns_port}")
        (self.folder / "Caddyfile").write_text(text.replace("admin off", f"admin off\ndefault_bind {self.address}"))
        return [compose_program("caddy"), "run", "--config", "Caddyfile"]

    def _local(self, text):
        """Swaps in this machine's addresses, ports and folders, and changes nothing else."""
        text = re.sub(r"0\.0\.0\.0|127\.0\.0\.1", self.address, text).replace("@redis:", "@127.0.0.1:")
        text = re.sub(r"\b(6379|8420|8421)\b", lambda port: self.stack.ports[port[0]], text)
        return text.replace("/tmp/", f"{self.folder}/")


class Stack:
    def __init__(self, folder, services, dns_port):
        self.folder, self.services, self.dns_port = folder, services, dns_port
        self.ports = {port: str(free_port()) for port in ("6379", "8420", "8421")}
        self.url = f"http://127.0.0.1:{self.ports['8420']}"
        self.redis, self.proxy = Container(self, "redis", 1, "127.0.0.1"), Container(self, "proxy", 1, "127.0.0.1")
        self.apis, self.workers = self._replicas("api"), self._replicas("worker")
        self.all = [self.redis, *self.apis, *self.workers, self.proxy]

    def _replicas(self, name):
        return [Container(self, name, n, f"127.0.0.{n + 2}") for n in range(self.services[name]["deploy"]["replicas"])]

    def up(self):
        for tier in ([self.redis], [*self.apis, *self.workers], [self.proxy]):
            for container in tier:
                container.start()
            for container in tier:
                container.wait_until_healthy()


def _answer_dns(server, addresses):
    """Stands in for the engine's resolver, which gives an A record for each replica."""
    records = b"".join(bytes.fromhex("c00c 0001 0001 00000001 0004") + socket.inet_aton(each) for each in addresses)
    while (received := server.recvfrom(512))[0]:
        query, client = received
        question = query[12 : query.index(0, 12) + 5]
        server.sendto(
            query[:2] + bytes.fromhex(f"8180 0001 {len(addresses):04x} 0000 0000") + question + records, client
        )


@contextmanager
def compose_up(folder, **dot_env):
    config = compose_config(folder, **dot_env)
    assert config.returncode == 0, config.stderr
    with socket.socket(type=socket.SOCK_DGRAM) as dns:
        dns.bind(("127.0.0.1", 0))
        stack = Stack(folder, json.loads(config.stdout)["services"], dns.getsockname()[1])
        resolver = threading.Thread(target=_answer_dns, args=(dns, [api.address for api in stack.apis]))
        resolver.start()
        try:
            stack.up()
            yield stack
        finally:
            dns.sendto(b"", dns.getsockname())
            resolver.join()
            for container in stack.all:
                container.kill()
