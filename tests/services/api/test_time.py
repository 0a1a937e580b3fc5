"""Replay, rewind, undo, redo, forks and delete."""

import pytest

from tests.harness.api import Fight, ok, problem


def state_at(fight, seq):
    return ok(fight.get(at=seq))["state"]


@pytest.fixture
def wounded(api):
    """Records: 1 created, 2 started, 3 a strikes, 4 b takes the hit."""
    fight = api.start()
    fight.strike()
    fight.act("take_hit", "b")
    return fight


def test_undo_takes_back_a_strike_with_its_answer_and_the_log_says_so(wounded):
    assert wounded.write("/undo", {"note": "wrong target"})["state"] == state_at(wounded, 2)
    *earlier, undo = wounded.log()
    assert [record["undone"] for record in earlier] == [False, False, True, True]
    assert (undo["undid"], undo["restored"], undo["undone"]) == ([3, 4], [], False)
    assert undo["text"] == (
        'The GM undoes the last action, back to record 2. Undone: A\'s strike and what followed. "wrong target"'
    )


def test_redo_restores_what_undo_took_until_an_action_is_taken(wounded):
    wounded.write("/undo")
    assert wounded.write("/redo")["state"] == state_at(wounded, 4)
    assert wounded.log()[-1]["restored"] == [3, 4]
    assert wounded.write("/undo")["can_redo"]
    assert not wounded.act("pass", "a")["can_redo"]
    assert problem(wounded.post("/redo"), "nothing_to_redo")["current_seq"] == 8


def test_undo_stops_at_the_first_record(wounded):
    for _ in range(2):
        wounded.write("/undo")
    assert (wounded.state["status"], wounded.view["can_undo"]) == ("setup", False)
    problem(wounded.post("/undo"), "nothing_to_undo")


def test_a_rewind_onto_an_undone_branch_swaps_which_actions_count(wounded):
    wounded.write("/undo")
    wounded.act("pass", "a")
    wounded.write("/rewind", {"to": 3})
    log = wounded.log()
    assert (log[-1]["undid"], log[-1]["restored"]) == ([6], [3])
    assert [record["seq"] for record in log if record["undone"]] == [4, 6]
    assert wounded.state["prompts"][0]["id"] == "3-1"


def test_undo_crosses_the_start_of_a_fork_and_leaves_the_parent_alone(wounded):
    wounded.write("/undo")
    fork = wounded.fork(at=4)
    assert not fork.view["can_redo"]
    assert fork.write("/undo")["state"] == state_at(wounded, 2)
    assert [record["seq"] for record in fork.log() if record["undone"]] == [3, 4]
    assert ok(wounded.get())["seq"] == 5


def test_revealing_the_dice_secret_is_not_something_to_undo(wounded):
    committed = wounded.view["dice"]["commitment"]
    renewed = wounded.write("/dice/reveal")["dice"]["commitment"]
    assert wounded.write("/undo")["state"] == state_at(wounded, 2)
    assert wounded.view["dice"]["commitment"] == renewed != committed


def test_the_past_is_shown_under_the_forks_own_name(wounded):
    fork = wounded.fork(name="What if")
    past = ok(fork.get(at=2))
    assert (past["id"], past["name"], past["hash"]) == (fork.id, "What if", wounded.log()[1]["hash"])


@pytest.mark.parametrize("tail, body", [("/rewind", {"to": 5}), ("/forks", {"at": 5})])
def test_there_is_no_going_to_the_future(wounded, tail, body):
    assert "1 to 4" in problem(wounded.post(tail, body), "unknown_record")["detail"]


def test_a_closed_fight_takes_nothing_more_but_can_be_forked_from_before_the_close(wounded):
    wounded.act("close")
    for tail, body in [("/undo", {}), ("/rewind", {"to": 2}), ("/dice/reveal", {}), ("/forks", {})]:
        problem(wounded.post(tail, body), "encounter_closed")
    fork = wounded.fork(at=4)
    assert (fork.state["status"], fork.view["dice"]["secret"]) == ("active", None)


def test_the_family_tree_is_the_same_from_any_member(wounded):
    child, sibling = wounded.fork(at=3, name="child"), wounded.fork(name="sibling")
    grandchild = child.fork(at=2, name="grandchild")

    def names(node):
        return node["name"], [names(fork) for fork in node["forks"]]

    tree = ("Palladium melee", [("child", [("grandchild", [])]), ("sibling", [])])
    assert [names(ok(member.get("/forks"))) for member in (wounded, sibling, grandchild)] == [tree] * 3


def test_compare_says_where_two_part_what_each_did_and_how_they_differ(wounded):
    fork = wounded.fork(at=3)
    fork.act("parry", "b", rolls={"parry": 19})
    compared = ok(wounded.get("/compare", **{"with": fork.id}))
    assert compared["common_seq"] == 3
    assert [[r["action"]["type"] for r in compared[side]["records"]] for side in ("this", "other")] == [
        ["take_hit"],
        ["fork", "parry"],
    ]
    assert compared["combatants"] == {"b": {"sdc": {"this": 3, "other": 10}}}


def test_cousins_part_at_the_earlier_fork_and_strangers_cannot_be_compared(api, wounded):
    nephew = wounded.fork(at=3).fork()
    assert ok(nephew.get("/compare", **{"with": wounded.fork(at=2).id}))["common_seq"] == 2
    problem(nephew.get("/compare", **{"with": api.create().id}), "unrelated")


def test_only_a_whole_family_is_deleted_and_its_seats_go_with_it(wounded):
    fork, seat = wounded.fork(), wounded.seat("gm")
    assert wounded.id in problem(fork.delete(), "not_the_root")["detail"]
    assert wounded.delete().status_code == 204
    for gone in (wounded, fork):
        problem(gone.get(), "not_found")
        problem(gone.post("/actions", {"type": "pass", "actor": "b"}), "not_found")
    problem(seat.get(), "unauthorized")


def test_a_forks_hit_point_history_is_its_parents_until_they_part(wounded):
    wounded.write("/undo")
    fork = Fight(wounded.api, wounded.fork(at=4).view)
    fork.act("adjust", "b", add={"sdc": 1})

    def sdc(fight):
        return [(point["seq"], point["sdc"]) for point in fight.projection("hp_history")["b"]]

    assert (sdc(wounded), sdc(fork)) == ([(1, 10), (4, 3), (5, 10)], [(1, 10), (4, 3), (6, 4)])


def test_what_is_undone_drops_out_of_the_stats(wounded):
    assert [wounded.projection("stats")["a"][name] for name in ("attacks", "hits", "damage_dealt")] == [1, 1, 7]
    wounded.write("/undo")
    assert set(wounded.projection("stats")["a"].values()) == {0}
