"""A deleted family waits in the trash."""

from tests.harness.api import Fight, ok, problem
from tests.harness.receiver import Receiver
from tests.harness.waiting import eventually


def trashed(api, **query):
    return [each["id"] for each in ok(api.get("/trash", **query))["encounters"]]


def test_a_family_that_a_gm_deleted_comes_back_with_its_forks_seats_webhooks_and_secret(api):
    owner = api.new_key()
    fight = owner.start(dice="server")
    fork, gm = fight.fork(), fight.seat("gm", label="Ann")
    with Receiver() as receiver:
        ok(fight.post("/webhooks", {"url": receiver.url, "after": 0}))
        receiver.wait_for(2)
        fork.projection("hp")
        problem(gm.delete("?purge=true"), "forbidden")
        ok(gm.delete())
        assert [each.get().status_code for each in (fight, fork, gm)] == [404, 404, 401]
        assert ok(owner.get("/encounters"))["encounters"] == trashed(api.new_key()) == []
        (entry,) = ok(owner.get("/trash"))["encounters"]
        assert (entry["id"], entry["forks"], entry["deleted_by"]["label"]) == (fight.id, 1, "Ann")
        problem(api.new_key().delete(fight.path + "?purge=true"), "not_found")
        problem(owner.post(f"/trash/{fork.id}/restore"), "not_the_root")

        assert [ok(owner.post(f"/trash/{fight.id}/restore"))["hash"] for _ in range(2)] == [fight.view["hash"]] * 2
        assert (len(ok(owner.get("/encounters"))["encounters"]), trashed(owner)) == (2, [])
        gm.act("close")
        eventually(lambda: 3 in receiver.seqs(), "the record after the restore")
        assert receiver.seqs() == [1, 2, 3]
    assert ok(fight.get("/verification"))["dice"]["status"] == "passed"


def test_the_trash_is_paged_and_purged_and_a_trashed_sequel_leaves_next(api):
    owner = api.new_key()
    first = owner.start()
    player = first.seat("player", "a")
    second = Fight(owner, ok(first.post("/sequels", {"keep": ["a"]})))
    ok(second.delete())
    assert ok(first.get())["next"] == [] and ok(player.api.get("/me"))["latest"] == first.id
    ok(first.delete())
    page = ok(owner.get("/trash", limit=1))
    assert {page["encounters"][0]["id"], *trashed(owner, cursor=page["next"])} == {first.id, second.id}
    for fight in (second, first):
        ok(owner.post(f"/trash/{fight.id}/restore"))
    assert ok(player.get())["next"] == [second.id]

    ok(second.delete())
    ok(second.delete("?purge=true"))
    problem(owner.post(f"/trash/{second.id}/restore"), "not_found")
    assert trashed(owner) == []
