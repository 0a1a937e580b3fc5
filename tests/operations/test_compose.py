import json
import os
import re
import subprocess
import sys
import tomllib

import httpx
import pytest
from redis import AuthenticationError, Redis

from services.store.requirements import DURABLE
from tests.harness.api import Api, ok
from tests.harness.programs import ROOT
from tests.harness.service import TOKEN
from tests.harness.waiting import eventually
from tests.operations.containers import compose_config, compose_up, instructions
from tests.operations.scrapes import Scrape
from tests.services.live.streams import seqs, watching

SECRETS = {"FRACAS_ADMIN_TOKEN": TOKEN, "REDIS_PASSWORD": "0f1e2d3c4b5a"}


@pytest.mark.parametrize("lacking", SECRETS)
def test_no_secret_has_a_default(tmp_path, lacking):
    refused = compose_config(tmp_path, **{name: value for name, value in SECRETS.items() if name != lacking})
    assert refused.returncode != 0
    assert lacking in refused.stderr and "openssl rand" in refused.stderr


def test_the_docs_line_makes_a_private_env_file_that_compose_accepts(tmp_path):
    line = re.search(r"^.*> \.env.*", (ROOT / "docs/operations.md").read_text(), re.MULTILINE)[0]
    subprocess.run(line, shell=True, cwd=tmp_path, check=True)
    made = dict(pair.split("=") for pair in (tmp_path / ".env").read_text().split())
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600 and len(set(made.values())) == 2
    assert compose_config(tmp_path, **made).returncode == 0


def test_only_the_proxy_is_published_and_redis_keeps_its_files_in_a_volume(tmp_path):
    services = json.loads(compose_config(tmp_path, **SECRETS, API_REPLICAS=5, FRACAS_RATE_LIMIT=7).stdout)["services"]
    published = {name: [port["host_ip"] for port in each.get("ports", ())] for name, each in services.items()}
    assert published == {"proxy": ["127.0.0.1"], "api": [], "worker": [], "redis": []}
    assert [(each["type"], each["target"]) for each in services["redis"]["volumes"]] == [("volume", "/data")]
    assert (services["api"]["deploy"]["replicas"], services["api"]["environment"]["FRACAS_RATE_LIMIT"]) == (5, "7")


def test_the_discord_profile_adds_a_bot_that_has_only_its_own_secrets(tmp_path):
    given = {"COMPOSE_PROFILES": "discord", "DISCORD_KEY": "frk_key", "DISCORD_TOKEN": "from-the-portal"}
    bot = json.loads(compose_config(tmp_path, **SECRETS, **given).stdout)["services"]["discord"]
    assert bot["command"] == ["discord"] and "ports" not in bot
    assert bot["environment"] == {
        "FRACAS_URL": "http://api:8420",
        "FRACAS_TOKEN": "frk_key",
        "FRACAS_DISCORD_TOKEN": "from-the-portal",
    }


def test_the_image_is_not_root_and_is_built_from_just_what_the_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {"pyproject.toml", project["project"]["readme"], *wheel["packages"], *wheel["force-include"]}
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == needed | {"requirements-runtime.lock"}
    assert int(instructions("USER")[-1]) > 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has many loopback addresses")
@pytest.mark.slow
def test_the_files_commands_run_a_service_that_outlives_any_one_of_them(tmp_path):
    with compose_up(tmp_path, **SECRETS) as stack, httpx.Client(base_url=stack.url, trust_env=False) as http:
        api = Api(http, TOKEN)
        _redis_is_locked_and_durable(int(stack.ports["6379"]))
        fight = api.start()
        _every_replica_gets_requests(stack, fight)
        with watching(fight, after=2) as stream:  # It would hang here if the proxy held records back.
            fight.strike()
            assert seqs(stream.take(1)) == [3]

        for container in (stack.apis[0], stack.workers[0]):
            container.kill()
        for _ in range(8):
            fight.act("ruling", note="One replica of each is left.")
        assert fight.projection("hp")["a"]["hp"] == 20
        os.utime(stack.workers[0].folder / "heartbeat", (0, 0))
        assert [each.healthy() for each in (*stack.apis, *stack.workers)] == [False, True, False, True]

        stack.redis.kill()
        assert not stack.redis.healthy() and not stack.apis[1].healthy()
        stack.redis.start()
        stack.apis[1].wait_until_healthy()
        assert eventually(lambda: fight.get().json().get("hash")) == fight.view["hash"]
        assert b"Backed up 1 encounter " in stack.apis[1].run("backup", "-").stderr

        _no_ticket_is_logged(stack, fight)


def _redis_is_locked_and_durable(port):
    with Redis("127.0.0.1", port) as stranger, pytest.raises(AuthenticationError):
        stranger.ping()
    with Redis("127.0.0.1", port, password=SECRETS["REDIS_PASSWORD"], decode_responses=True) as client:
        assert client.config_get(*DURABLE) == DURABLE


def _every_replica_gets_requests(stack, fight):
    for _ in range(40):
        ok(fight.get("/choices"))
    for replica in stack.apis:
        url = f"http://{replica.address}:{stack.ports['8420']}/metrics"
        scrape = Scrape(httpx.get(url, headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False))
        assert scrape("request_duration_seconds_count", route="/v1/encounters/{id}/choices")


def _no_ticket_is_logged(stack, fight):
    ticket = ok(fight.post("/tickets", {}))["ticket"]
    stack.apis[1].kill()
    failed = fight.api.request("GET", f"{fight.path}/stream", params={"ticket": ticket}, timeout=30)
    assert failed.status_code == 502
    eventually(lambda: f"{fight.id}/stream" in stack.proxy.output, "the proxy to log the failure")
    for container in stack.all:
        assert not [secret for secret in (ticket, *SECRETS.values()) if secret in container.output]
