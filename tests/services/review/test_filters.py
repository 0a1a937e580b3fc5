import pytest

from services.api.routes.log import MAX_SEARCHED
from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.projections.audit.books import Book, exported


@pytest.fixture(scope="module")
def table(api):
    sheets = {"a": FIGHTER, "b": FIGHTER, "c": {**FIGHTER, "visibility": "veiled"}}
    fight = api.start(sheets | {"lurker": {**FIGHTER, "visibility": "hidden"}}, dice="mixed")
    player = fight.seat("player", "a")
    player.strike()  # 3
    fight.act("take_hit", "b")
    fight.write("/undo")  # 5
    fight.act("adjust", "lurker", add={"hp": 1})
    player.strike(target="c")  # 7
    fight.act("dodge", "c", modifier=100)
    fight.act("adjust", "b", add={"hp": 1})  # 9
    fight.act("next_round", force=True, rolls={f"{id}.initiative": n for n, id in enumerate(fight.state["order"], 1)})
    return fight, player


def seqs(fight, **filters):
    return [record["seq"] for record in fight.log(**filters)]


@pytest.mark.parametrize(
    ("filters", "for_the_gm", "for_the_player"),
    [
        ({"type": "strike"}, [3, 7], [3, 7]),
        ({"type": ["undo", "adjust"]}, [5, 6, 9], [5, 9]),
        ({"combatant": "c"}, [1, 2, 7, 8, 10], [1, 2, 7, 8, 10]),
        ({"combatant": "b"}, [1, 2, 3, 4, 5, 9, 10], [1, 2, 3, 4, 5, 9, 10]),
        ({"combatant": "lurker"}, [1, 2, 6, 10], []),
        ({"combatant": "nobody"}, [], []),
        ({"round": [0, 2]}, [1, 10], [1, 10]),
        ({"source": "server"}, [8], []),
        ({"undone": True}, [3, 4], [3, 4]),
        ({"undone": False, "round": 1}, [2, 5, 6, 7, 8, 9], [2, 5, 7, 8, 9]),
        ({"corrections": True}, [5, 6, 9], [5, 9]),
        ({"corrections": False, "seat": "admin"}, [1, 2, 4, 8, 10], [1, 2, 4, 8, 10]),
        ({"until": "2001-01-01"}, [], []),
    ],
)
def test_a_filter_matches_only_what_its_viewer_is_shown(table, filters, for_the_gm, for_the_player):
    assert [seqs(seat, **filters) for seat in table] == [for_the_gm, for_the_player]


def test_by_seat(table):
    fight, player = table
    assert seqs(fight, seat=player.seat_id) == [3, 7]


def test_both_ends_of_a_time_are_included(table):
    log = table[0].log()
    since, until = log[3]["time"], log[6]["time"]
    within = [record["seq"] for record in log if since <= record["time"] <= until]
    assert seqs(table[0], since=since, until=until.removesuffix("Z")) == within
    assert seqs(table[0], since=since.replace("Z", "-01:00")) == []


def test_a_stub_gains_no_round(table):
    assert table[1].log()[5].keys() == {"seq", "hash"}


def test_a_full_page_goes_on_from_its_last_match(table):
    assert ok(table[0].get("/log", corrections=True, limit=2))["next"] == 6
    assert seqs(table[0], corrections=True, limit=1) == [5, 6, 9]


@pytest.mark.parametrize(
    ("filters", "says"),
    [
        ({"type": "strik"}, "did you mean 'strike'"),
        ({"combatants": "a"}, "did you mean 'combatant'"),
        ({"since": "x"}, "Since: Write a time"),
        ({"until": "20270131"}, "2027-01-31"),
        ({"since": "2027-01-31T20:00:00 01:00"}, "%2B"),
    ],
)
def test_a_mistyped_filter_is_refused(table, filters, says):
    assert says in problem(table[0].get("/log", **filters), "invalid_request")["detail"]


@pytest.mark.slow
def test_a_sparse_filter_searches_a_bounded_stretch_at_a_time(api):
    book = Book()
    for _ in range(MAX_SEARCHED):
        book.act("ruling", note="Wait.")
    fight = Fight(api, ok(api.request("POST", "/imports", content=exported(book.act("start").records))))
    assert ok(fight.get("/log", type="start")) == {"records": [], "next": MAX_SEARCHED}
    assert seqs(fight, type="start") == [MAX_SEARCHED + 2]
