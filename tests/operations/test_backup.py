"""`fracas backup` and `fracas restore`, as an operator runs them."""

import hashlib
import io
import subprocess
from types import SimpleNamespace

import pytest

from services.store import keys
from services.store.backup.file import Backup
from services.store.backup.survey import lasting
from tests.harness.api import FIGHTER, Api, Fight, ok, problem
from tests.harness.receiver import Receiver
from tests.harness.redis_server import redis_server
from tests.harness.service import FRACAS, environment, fracas, serving
from tests.harness.waiting import eventually

CREATION = {"system": "palladium", "combatants": [{"id": id, "name": id, **FIGHTER} for id in "ab"]}
RULING = {"type": "ruling", "note": "The bridge holds."}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of a running `fracas serve`, and what its users still hold."""
    folder = tmp_path_factory.mktemp("saved")
    with (
        Receiver() as receiver,
        serving(folder / "data", FRACAS_WEBHOOKS_ALLOW_PRIVATE=True) as service,
        service.client() as http,
    ):
        key = Api(http, service.token).new_key()
        fight = Fight(key, ok(key.post("/encounters", CREATION, key="creation")))
        player, revoked = fight.seat("player", "a"), fight.seat("gm")
        ok(fight.delete(f"/seats/{revoked.seat_id}"))
        fight.act("start", rolls={"a.initiative": 20, "b.initiative": 1})
        ruled = fight.write("/actions", RULING, key="ruling")
        fork, log, hp = fight.fork(at=2), fight.log(), fight.projection("hp")
        receiver.answer(503, {"Retry-After": 3600})
        webhook = ok(fight.post("/webhooks", {"url": receiver.url, "after": 2}))
        receiver.wait_for(1)
        file, data = folder / "fights.backup", service.data_dir
        made = fracas("backup", file, "--data-dir", data)
        assert made.returncode == 0 and "Backed up 2 encounters" in made.stderr, made.stderr
        service.stop()
        tokens = {"key": key.token, "player": player.api.token, "revoked": revoked.api.token}
        fights = {"ruled": ruled, "fork": fork.view, "log": log, "hp": hp}
        yield SimpleNamespace(file=file, data=data, webhook=webhook, receiver=receiver, **tokens, **fights)


@pytest.mark.slow
def test_everything_that_users_hold_still_works_after_a_restore(saved, tmp_path):
    restored = fracas("restore", saved.file, "--data-dir", tmp_path)
    assert restored.returncode == 0 and "Restored 2 encounters" in restored.stderr, restored.stderr
    with serving(tmp_path, FRACAS_WEBHOOKS_ALLOW_PRIVATE=True) as service, service.client() as http:
        fight, fork = Fight(Api(http, saved.key), saved.ruled), Fight(Api(http, saved.key), saved.fork)
        assert (fight.log(), ok(fork.get()), fight.projection("hp")) == (saved.log, saved.fork, saved.hp)
        eventually(lambda: len(ok(fight.api.get("/encounters"))["encounters"]) == 2, "the list to be rebuilt")

        assert ok(fight.api.post("/encounters", CREATION, key="creation"))["id"] == fight.id
        assert ok(fight.post("/actions", RULING, key="ruling")) == saved.ruled
        problem(Api(http, saved.revoked).get(fight.path), "unauthorized")
        assert Fight(Api(http, saved.player), saved.ruled).strike()["seq"] == 4

        ok(fight.post(f"/webhooks/{saved.webhook['id']}/resume", {}))
        eventually(lambda: [record["seq"] for record in saved.receiver.records(fight.id)] == [3, 4], "what was owed")
        saved.receiver.requests[-1].verify(saved.webhook["secret"])

        for each, before in ((fight, saved.ruled), (fork, saved.fork)):
            secret = each.act("close")["dice"]["secret"]
            assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == before["dice"]["commitment"]

        again = fracas("restore", saved.file, "--data-dir", tmp_path)
        assert again.returncode == 1 and "already holds fights" in again.stderr


def test_a_backup_holds_every_lasting_key_of_a_service_with_each_feature_in_use(tmp_path):
    with (
        Receiver() as receiver,
        serving(tmp_path / "data", FRACAS_WEBHOOKS_ALLOW_PRIVATE=True) as service,
        service.client() as http,
        service.redis() as redis,
    ):
        admin = Api(http, service.token)
        for owner in (admin, admin.new_key()):
            fight = owner.start(dice="mixed", deadline=3600)
            fight.seat("player", "a")
            for scope in (owner, fight):
                ok(scope.post("/webhooks", {"url": receiver.url}, key="webhook"))
            fight.strike()
            fight.fork().write("/undo")
            ok(fight.post("/simulations", {"runs": 1}))
        eventually(lambda: not redis.exists(keys.SIMULATION_QUEUE), "the simulations")
        receiver.wait_for(4)

        def stored():
            return set(filter(lasting, redis.keys("fracas:*")))

        before = stored()
        fracas("backup", file := tmp_path / "backup", "--data-dir", service.data_dir).check_returncode()
        throughout = {key for key in before & stored() if redis.type(key) != "stream" or redis.xlen(key)}
    assert len([key for key in throughout if key.endswith(":webhooks")]) == 4
    assert throughout - {piece.key for piece in Backup(io.BytesIO(file.read_bytes())).pieces()} == set()


@pytest.mark.slow
def test_a_stopped_folder_can_be_piped_into_a_cluster(saved, scratch_cluster):
    scratch_cluster.empty()
    out = subprocess.run([*FRACAS, "backup", "-", "--data-dir", saved.data], env=environment(), capture_output=True)
    assert not (saved.data / "redis/redis.sock").exists()
    cluster = environment(FRACAS_REDIS_URL=scratch_cluster.url, FRACAS_REDIS_CLUSTER=True)
    back = subprocess.run([*FRACAS, "restore", "-"], env=cluster, input=out.stdout, capture_output=True)
    assert back.returncode == 0 and b"Restored 2 encounters" in back.stderr, back.stderr


@pytest.mark.slow
def test_the_file_is_private_and_is_not_replaced_by_accident(saved):
    before = saved.file.read_bytes()
    assert saved.file.stat().st_mode & 0o777 == 0o600
    assert "--force" in fracas("backup", saved.file, "--data-dir", saved.data).stderr
    mistyped = fracas("backup", saved.file, "--force", "--data-dir", saved.data / "mistyped")
    assert mistyped.returncode == 1 and "There are no fights in" in mistyped.stderr
    assert saved.file.read_bytes() == before
    assert {path.name for path in saved.file.parent.iterdir()} == {"data", saved.file.name}


@pytest.mark.slow
def test_a_damaged_file_is_refused_before_anything_is_written(saved, tmp_path):
    (cut := tmp_path / "cut").write_bytes(saved.file.read_bytes()[:-20])
    refused = fracas("restore", cut, "--data-dir", tmp_path / "new")
    assert (refused.returncode, refused.stderr) == (1, f"fracas: Nothing was restored: {cut} has been cut short.\n")
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
def test_a_restore_that_redis_refuses_halfway_is_finished_by_running_it_again(saved, tmp_path):
    with redis_server(tmp_path) as server, server.client() as client:
        client.execute_command("ACL", "SETUSER", "default", "-xadd")
        stopped = fracas("restore", saved.file, FRACAS_REDIS_URL=server.url)
        assert stopped.returncode == 1 and "Run it again" in stopped.stderr
        assert "is unfinished" in fracas("backup", tmp_path / "half", FRACAS_REDIS_URL=server.url).stderr
        client.execute_command("ACL", "SETUSER", "default", "+xadd")
        assert fracas("restore", saved.file, FRACAS_REDIS_URL=server.url).returncode == 0
        assert client.xlen(*client.keys(f"*{saved.ruled['id']}:log")) == 3
