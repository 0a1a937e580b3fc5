import orjson

from services.store.derived import HISTORY_PAGE
from tests.harness.api import ok


def test_a_reader_may_have_a_rewinds_seqs_as_spans(api):
    fight = api.start()
    for _ in range(3):
        fight.act("ruling", note="So it is.")
    fight.write("/dice/reveal")
    fight.act("ruling", note="So it is.")
    fight.write("/rewind", {"to": 2})
    fight.act("close")
    listed, spanned = (ok(fight.get("/log", after=7, spans=spans))["records"][0] for spans in (False, True))
    assert (listed.pop("undid"), listed.pop("restored")) == ([3, 4, 5, 7], [])
    assert spanned == listed | {"undid_spans": [[3, 5], [7, 7]], "restored_spans": []}
    frames = fight.get("/stream", after=7, spans=True).text.splitlines()
    assert orjson.loads(next(line for line in frames if line.startswith("data: "))[6:]) == spanned


def test_hp_history_is_whole_across_its_pages(api):
    fight = api.create({"orc": {"hp": 9, "count": 100}})
    fight.act("join", combatant={"name": "Imp", "hp": 5, "count": 100})
    for _ in range(rounds := HISTORY_PAGE // 100 + 1):
        fight.write("/undo")
        fight.write("/redo")
    history = fight.projection("hp_history")
    assert len(history) == 200 and [point["seq"] for point in history["orc-1"]] == [1]
    assert all([point["seq"] for point in history[f"imp-{n}"]] == [*range(2, 3 + 2 * rounds, 2)] for n in range(1, 101))
