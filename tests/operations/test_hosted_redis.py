"""Stand-ins for a Redis that someone else sets up: with TLS, an ACL, hidden shards, or a URL for other programs."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from services.runtime.settings import CannotStart, Settings
from services.store.connections import address
from services.store.database import Database
from services.store.errors import RedisClusterException, RedisError
from services.store.jobs import Jobs
from services.store.preflight import check_redis
from tests.harness.api import Api, ok
from tests.harness.cluster import Cluster, cluster_node
from tests.harness.programs import ROOT, missing
from tests.harness.receiver import Receiver
from tests.harness.redis_server import redis_server
from tests.harness.service import fracas, serving
from tests.harness.waiting import eventually, free_port
from tests.operations.scrapes import Scrape
from tests.services.live.streams import seqs, watching

(LEAST_ACL,) = re.findall(r"^ACL SETUSER fracas on >PASSWORD (.*)", (ROOT / "docs/redis.md").read_text(), re.MULTILINE)


@contextmanager
def running(folder, **env):
    env |= {"FRACAS_WEBHOOKS_ALLOW_PRIVATE": True, "FRACAS_HEARTBEAT_FILE": folder / "heartbeat"}
    with serving(folder, **env) as service, service.client() as http:
        yield service, Api(http, service.token)


def as_fracas(server):
    return server.url.replace("//", "//fracas:secret@")


def everything_works(api, folder):
    """Projections, streams, forks, the trash, and each kind of job."""
    with Receiver() as receiver:
        ok(api.post("/webhooks", {"url": receiver.url}))
        fight = api.start(dice="mixed", deadline=1)
        with watching(fight.seat("spectator"), after=2) as stream:
            fight.strike(19)
            assert [record["by"]["role"] for record in stream.take(2)] == ["gm", "clock"]
        eventually(lambda: seqs(receiver.records(fight.id))[:4] == [1, 2, 3, 4], "the webhook")
    fork = fight.fork(at=2)
    simulation = ok(fork.post("/simulations", {"runs": 1}))["id"]
    eventually(lambda: ok(fork.get(f"/simulations/{simulation}"))["status"] == "done", "the simulation")
    ok(fight.delete())
    ok(api.post(f"/trash/{fight.id}/restore"))
    ok(api.post("/rebuild", {}))
    eventually(lambda: not ok(api.get("/rebuild"))["remaining"], "the rebuild")
    assert fork.projection("hp")["b"]["hp"] == 20
    eventually((folder / "heartbeat").exists, "the heartbeat")
    scraped = Scrape(api.http.get("/metrics"))
    assert (scraped("redis_up"), scraped("queue_up"), scraped("queue_running")) == (1, 1, 1)


@pytest.mark.slow
def test_it_works_under_the_usual_acl_and_with_options_meant_for_other_programs(tmp_path):
    with redis_server(tmp_path / "redis", "user fracas on >secret ~* +@all -@dangerous") as server:
        url = f"{as_fracas(server)}?protocol=3&decode_responses=true&socket_timeout=0.05&max_connections=1"
        with running(tmp_path, FRACAS_REDIS_URL=url) as (_, api):
            everything_works(api, tmp_path)


@pytest.mark.slow
def test_the_least_acl_refuses_nothing_but_a_look_at_the_settings(tmp_path):
    with redis_server(tmp_path / "redis", f"user fracas on >secret {LEAST_ACL}") as server:
        env = {"FRACAS_REDIS_URL": as_fracas(server)}
        with running(tmp_path, **env) as (_, api):
            everything_works(api, tmp_path)
        assert fracas("backup", tmp_path / "backup", **env).returncode == 0
        server.tell("FLUSHALL")
        assert fracas("restore", tmp_path / "backup", **env).returncode == 0
        check_redis(as_fracas(server), Settings(replicas=1))
        assert {entry["object"] for entry in server.tell("ACL LOG", 100)} == {"info", "config|get"}


@pytest.mark.slow
def test_a_queue_that_may_not_use_its_keys_shows_as_unhealthy_until_it_may(tmp_path):
    with redis_server(tmp_path / "redis", "user fracas on >secret ~fracas:* +@all") as server:  # noqa: SIM117
        with running(tmp_path, FRACAS_REDIS_URL=as_fracas(server)) as (service, api):
            assert api.start().projection("hp")["a"]["hp"] == 20
            eventually(lambda: "Will try again" in service.output, "the worker's sweep")
            assert "Allow this user the keys `arq:*`" in service.output
            assert (Scrape(api.http.get("/metrics"))("queue_up"), (tmp_path / "heartbeat").exists()) == (0, False)
            server.tell("ACL SETUSER", "fracas", "~arq:*")
            eventually((tmp_path / "heartbeat").exists, "the heartbeat")


@pytest.mark.slow
def test_a_sharded_service_that_looks_like_one_redis_works_given_a_queue(tmp_path):
    hiding = "user fracas on >secret ~* +@all -info -cluster"
    with cluster_node(tmp_path / "sharded", hiding) as server, redis_server(tmp_path / "queue") as queue:
        Cluster([server]).form()
        with pytest.raises(CannotStart, match=r"as a sharded service does.*Set FRACAS_QUEUE_URL"):
            check_redis(as_fracas(server), Settings())
        with running(tmp_path, FRACAS_REDIS_URL=as_fracas(server), FRACAS_QUEUE_URL=queue.url) as (_, api):
            everything_works(api, tmp_path)


def test_a_node_of_a_cluster_is_known_for_one_without_info(scratch_cluster):
    node = scratch_cluster.nodes[0]
    node.tell("ACL SETUSER", "fracas", "on", ">secret", "~*", "+@all", "-@dangerous")
    with pytest.raises(CannotStart, match="Set FRACAS_REDIS_CLUSTER=true"):
        check_redis(as_fracas(node), Settings())


@pytest.mark.parametrize("ending", ["#live", "?ssl_check_hostname=", "?ssl_check_hostname=true&ssl_check_hostname=no"])
def test_the_check_of_the_name_is_not_turned_off_by_accident(ending):
    assert address(f"rediss://host/0{ending}") == "rediss://host/0?ssl_check_hostname=true"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """For `localhost`, and so not for 127.0.0.1. The file holds its key too."""
    file = tmp_path_factory.mktemp("tls") / "localhost.pem"
    made = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout - -out -"
    openssl = shutil.which("openssl") or missing("OpenSSL")
    file.write_bytes(subprocess.run([openssl, *made.split()], capture_output=True, check=True).stdout)
    return file


@contextmanager
def with_tls(folder, certificate, *config):
    """Gives the server, and its URL for a host."""
    port, files = free_port(), (f"tls-{name}-file {certificate}" for name in ("cert", "key", "ca-cert"))
    with redis_server(folder, f"tls-port {port}", "bind 127.0.0.1", "tls-auth-clients no", *files, *config) as server:
        yield server, lambda host, more="": f"rediss://{host}:{port}?ssl_ca_certs={certificate}{more}"


async def use(url, **options):
    await (await Database.connect(url, **options)).close()


async def use_as_queue(url):
    jobs = Jobs(url)
    try:
        await jobs.ping()
    finally:
        await jobs.close()


async def test_a_certificate_for_another_name_is_refused_unless_the_url_opts_out(tmp_path, certificate):
    with with_tls(tmp_path, certificate) as (_, url):
        for store, queue, name in (
            (url("127.0.0.1"), None, "REDIS"),
            (url("localhost"), url("127.0.0.1"), "QUEUE"),
        ):
            with pytest.raises(CannotStart, match=f"FRACAS_{name}_URL.*mismatch.*ssl_check_hostname=false"):
                check_redis(store, Settings(queue_url=queue))
        with pytest.raises(CannotStart, match="ssl_ca_certs=FILE"):
            check_redis(url("localhost").partition("?")[0], Settings())
        for connect in (use, use_as_queue):
            with pytest.raises(RedisError, match="mismatch"):
                await connect(url("127.0.0.1"))
        with pytest.raises(CannotStart, match=r"ssl_ca_path.*Take that option out"):
            check_redis(url("localhost", f"&ssl_ca_path={tmp_path}"), Settings())
        opted_out = (url("127.0.0.1", more) for more in ("&ssl_check_hostname=false", "&ssl_cert_reqs=none"))
        for good in (url("localhost"), *opted_out):
            check_redis(good, Settings())
            await use(good), await use_as_queue(good)


async def test_each_node_of_a_cluster_must_have_the_name_that_it_announces(tmp_path, certificate, scratch_redis):
    node = ("cluster-enabled yes", f"cluster-port {free_port()}", "tls-cluster yes", "cluster-announce-ip 127.0.0.1")
    with with_tls(tmp_path, certificate, *node) as (server, url):
        server.tell("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        settings = Settings(redis_cluster=True, queue_url=scratch_redis.url)
        with pytest.raises(CannotStart, match=r"rediss://127\.0\.0\.1.*ssl_check_hostname=false"):
            check_redis(url("localhost"), settings)
        with pytest.raises((RedisError, RedisClusterException), match="mismatch"):
            await use(url("localhost"), cluster=True)
        for given, told in ((url("localhost"), "ssl_check_hostname=false"), (server.url, "Unix domain socket")):
            refused = fracas("backup", tmp_path / "backup", FRACAS_REDIS_URL=given, FRACAS_REDIS_CLUSTER=True)
            assert refused.stderr.startswith("fracas: Cannot use")
            assert told in refused.stderr
        check_redis(opted_out := url("localhost", "&ssl_check_hostname=false"), settings)
        await use(opted_out, cluster=True)
