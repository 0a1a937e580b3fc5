"""`fracas serve`, `api` and `worker`, as real processes."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest

from tests.harness.redis_server import redis_server
from tests.harness.service import FRACAS, TOKEN, Service, environment, fracas, serving
from tests.harness.waiting import eventually
from tests.services.launch.fights import start_a_fight, status_of


def child(service, word):
    for process in service.children():
        with suppress(psutil.NoSuchProcess):
            if word in " ".join(process.cmdline()).replace("valkey", "redis"):
                return process
    return None


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def refusal(*arguments, **env):
    done = fracas(*arguments, **env)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_a_first_start_and_what_it_keeps_out(tmp_path):
    folder = tmp_path / "data"
    with serving(folder, FRACAS_ADMIN_TOKEN=None) as service:
        start_a_fight(service)
        assert f"Fracas is ready at {service.url}" in service.output
        assert f"token --link --data-dir {folder}" in service.output
        assert fracas("token", "--link", "--data-dir", folder).stdout == f"{service.url}/#token={service.token}\n"
        assert [path.stat().st_mode & 0o777 for path in (folder, folder / "admin-token")] == [0o700, 0o600]
        assert child(service, "--supervised").nice() == min(psutil.Process().nice() + 5, 19)

        assert f"already running on {folder}, at {service.url}" in refusal("serve", "--data-dir", folder, "--port", 0)
        assert "another program is using" in refusal("serve", "--data-dir", tmp_path / "other", "--port", service.port)

        with service.client() as client:
            assert f"{service.url}/openapi.json" in service.output
            assert client.get("/openapi.json", params={"token": service.token}).is_success
        family = service.children()
        assert service.stop() == 0
        assert not any(map(alive, family))
        assert service.token not in service.output


def test_ctrl_c_ends_open_streams_and_stops_everything_without_complaint(tmp_path):
    with serving(tmp_path) as service, service.client() as client:
        fight, family, said = start_a_fight(service), service.children(), service.output
        with client.stream("GET", f"{fight}/stream") as stream:
            os.killpg(service.process.pid, signal.SIGINT)
            stream.read()  # It raises if the stream is cut instead of ended.
        assert service.process.wait(30) == 0
        assert not any(map(alive, family))
        assert service.output == said


@pytest.mark.slow
def test_after_kill_9_the_worker_ends_and_a_new_start_replaces_the_old_redis(tmp_path):
    with serving(tmp_path / ("deep" * 30)) as service:
        fight = start_a_fight(service)
        worker, redis = child(service, "--supervised"), child(service, "redis-server")
        service.kill()
        eventually(lambda: not alive(worker), "the worker to end")
        assert alive(redis)

        service.start()
        assert not alive(redis)
        assert status_of(service, fight) == "active"


@pytest.mark.slow
def test_play_goes_on_after_the_worker_and_redis_die(tmp_path):
    with serving(tmp_path) as service, service.client() as client:
        fight = start_a_fight(service)
        for victim in (child(service, "--supervised"), child(service, "redis-server")):
            victim.kill()
            victim.wait(30)
        eventually(lambda: client.get("/readyz").is_success, "Redis to be back")
        assert status_of(service, fight) == "active"
        start_a_fight(service)


def test_a_terminal_is_shown_the_link_and_closing_it_stops_the_service(tmp_path):
    screen, terminal = pty.openpty()
    command = [*FRACAS, "serve", "--port", "0", "--data-dir", tmp_path]
    with subprocess.Popen(command, env=environment(FRACAS_ADMIN_TOKEN=TOKEN), stdout=terminal) as process:
        os.close(terminal)
        with os.fdopen(screen) as lines:
            try:
                assert next(line for line in lines if "Console" in line).endswith(f"/#token={TOKEN}\n")
            finally:
                process.send_signal(signal.SIGTERM if signal.getsignal(signal.SIGHUP) else signal.SIGHUP)
                process.wait(30)
    assert process.returncode == 0


def test_the_parts_run_apart_on_an_outside_redis(tmp_path):
    with redis_server(tmp_path) as redis:
        env = {"FRACAS_REDIS_URL": redis.url, "FRACAS_LOG_FORMAT": "json"}
        with serving(tmp_path, "worker", **env) as worker, serving(tmp_path, "api", **env) as api:
            start_a_fight(api)
            for part in (api, worker):
                assert part.stop() == 0
                first, *_ = map(json.loads, part.output.splitlines())
                assert first["process"] == part.command
                assert "appendonly is no" in first["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux shows another process's limits")
def test_the_api_and_the_worker_each_raise_a_low_limit_on_open_files(tmp_path):
    with closing(Service(tmp_path, program=["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *FRACAS])) as service:
        service.start()
        start_a_fight(service)
        for process in (psutil.Process(service.process.pid), child(service, "--supervised")):
            assert process.rlimit(psutil.RLIMIT_NOFILE)[0] >= 1024


@pytest.mark.parametrize(
    ("command", "env", "named"),
    [
        ("worker", {}, "needs FRACAS_REDIS_URL"),
        ("api", {"FRACAS_REDIS_URL": "unix:///nowhere"}, "needs FRACAS_ADMIN_TOKEN"),
        ("serve", {"FRACAS_REPLICAS": 1, "FRACAS_PORT": 0}, "the private Redis has no replica"),
        ("serve", {"FRACAS_PORT": "eighty"}, "FRACAS_PORT is not valid"),
    ],
)
def test_what_is_missing_is_named(tmp_path, command, env, named):
    assert named in refusal(command, FRACAS_DATA_DIR=tmp_path, **env)


def test_the_command_line_loads_no_server_until_one_is_needed():
    script = "import sys, services.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True).split()
    assert not {"fastapi", "uvicorn", "redis", "arq", "rules.registry"} & set(loaded)
