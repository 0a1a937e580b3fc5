"""The encounter list."""

import pytest

from tests.harness.api import FIGHTER, ok


def names(api, **query):
    found, cursor = [], {}
    while True:
        page = ok(api.get("/encounters", **query, **cursor))
        found += [listing["name"] for listing in page["encounters"]]
        if not page["next"]:
            return found
        cursor = {"cursor": page["next"]}


@pytest.fixture(scope="module")
def key(api):
    key = api.new_key()
    makers = [
        lambda: key.start({"kara": FIGHTER, "ogre": FIGHTER}, name="Bridge ambush", meta={"scene": "a=1"}),
        lambda: key.create({"zoe": {}}, "fudge", name="Tavern brawl"),
        lambda: made[0].fork(name="Bridge, what if"),
    ]
    made = []
    for make in makers:
        made.append(make())
        made[-1].projection("hp")
    return key


@pytest.mark.parametrize(
    "query, expected",
    [
        ({}, ["Bridge, what if", "Tavern brawl", "Bridge ambush"]),
        ({"limit": 1}, ["Bridge, what if", "Tavern brawl", "Bridge ambush"]),
        ({"q": "OGRE ambush"}, ["Bridge ambush"]),
        ({"system": "fudge"}, ["Tavern brawl"]),
        ({"status": "active", "limit": 1}, ["Bridge, what if", "Bridge ambush"]),
        ({"forks": False, "meta": "scene=a=1"}, ["Bridge ambush"]),
        ({"q": "dragon"}, []),
    ],
)
def test_a_key_lists_its_own_newest_first(key, query, expected):
    assert names(key, **query) == expected


def test_a_seat_lists_only_what_it_reaches_and_a_deleted_fight_leaves_at_once(api):
    key = api.new_key()
    fight = key.start(name="Root")
    player, gm = fight.seat("player", "a"), fight.seat("gm")
    fight.fork(name="Private").projection("hp")
    assert (names(player.api), sorted(names(gm.api))) == (["Root"], ["Private", "Root"])
    assert names(api, q=fight.id) == ["Root"]
    fight.delete()
    assert names(key) == []
