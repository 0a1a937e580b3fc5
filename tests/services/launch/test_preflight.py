import pytest

from services.runtime.settings import CannotStart, Settings
from services.store import preflight
from services.store.preflight import check_redis
from tests.harness.redis_server import redis_server
from tests.harness.waiting import free_port

DURABLE = ("appendonly yes", "appendfsync always")


def check(url, **settings):
    check_redis(url, Settings(**settings))


def test_a_durable_redis_passes_in_silence(tmp_path, caplog):
    with redis_server(tmp_path, *DURABLE) as server:
        check(server.url)
    assert caplog.messages == []


def test_each_setting_that_can_lose_data_is_named(tmp_path, caplog):
    with redis_server(tmp_path, "maxmemory-policy allkeys-lru", "no-appendfsync-on-rewrite yes") as server:
        check(server.url)
    assert caplog.messages == [
        "This Redis can lose acknowledged records: appendonly is no (should be yes); "
        "appendfsync is everysec (should be always); no-appendfsync-on-rewrite is yes (should be no); "
        "maxmemory-policy is allkeys-lru (should be noeviction)"
    ]


def test_without_config_it_says_what_it_can_see_and_what_it_cannot(tmp_path, caplog):
    with redis_server(tmp_path, 'rename-command CONFIG ""') as server:
        check(server.url)
    assert caplog.messages == [
        "This Redis can lose acknowledged records: appendonly is no (should be yes)",
        "This Redis hides its settings. Check that it has: appendfsync always; no-appendfsync-on-rewrite no",
    ]


def test_too_few_replicas_are_named(tmp_path, caplog):
    with redis_server(tmp_path, *DURABLE) as server:
        check(server.url, replicas=1)
    assert caplog.messages == [
        "FRACAS_REPLICAS is 1, and this Redis has 0. No write is acknowledged until it has enough"
    ]


def test_an_old_redis_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(preflight, "_info", lambda _: {"redis_version": "6.2.14"})
    with redis_server(tmp_path) as server, pytest.raises(CannotStart, match=r"6\.2\.14\. Fracas needs 7 or later"):
        check(server.url)


def test_a_wrong_password_is_refused_and_not_repeated(tmp_path):
    with redis_server(tmp_path, "requirepass right") as server, pytest.raises(CannotStart) as refusal:
        check(server.url.replace("//", "//:hunter2@"))
    assert "password" in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_redis_that_is_not_there_is_named_with_its_variable(tmp_path, monkeypatch):
    monkeypatch.setattr(preflight, "CONNECT_SECONDS", 0)
    with redis_server(tmp_path) as server, pytest.raises(CannotStart, match=r"\.gone \(FRACAS_QUEUE_URL\)"):
        check(server.url, queue_url=f"{server.url}.gone")


def test_the_cluster_setting_must_match_the_server(tmp_path):
    with redis_server(tmp_path) as server:
        with pytest.raises(CannotStart, match="Set FRACAS_QUEUE_URL"):
            check(server.url, redis_cluster=True)
        with pytest.raises(CannotStart, match="Set FRACAS_REDIS_CLUSTER=false"):
            check(server.url, redis_cluster=True, queue_url=server.url)


def test_a_cluster_is_waited_for_and_then_checked(tmp_path, monkeypatch, caplog):
    port = free_port()
    node = (f"port {port}", "bind 127.0.0.1", "cluster-enabled yes", f"cluster-port {free_port()}")
    with redis_server(tmp_path / "node", *node) as server, redis_server(tmp_path / "queue") as queue:
        url, settings = f"redis://127.0.0.1:{port}", {"redis_cluster": True, "queue_url": queue.url}
        monkeypatch.setattr(preflight, "CONNECT_SECONDS", 0)
        with pytest.raises(CannotStart, match="has not been formed"):
            check(url, **settings)

        monkeypatch.setattr(preflight, "CONNECT_SECONDS", 60)
        with server.client() as client:
            client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        check(url, **settings)
        assert "appendonly is no" in caplog.text
        with pytest.raises(CannotStart, match="Set FRACAS_REDIS_CLUSTER=true"):
            check(url)
