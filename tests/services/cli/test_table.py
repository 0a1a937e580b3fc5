"""Checks, effects, moves, the order and bots, as they are typed."""

from services.cli.remote import Remote
from tests.harness.api import FIGHTER
from tests.harness.lost_records import saved

FIREBALL = {"id": "fireball", "spends": {"ppe": 10}, "max_targets": 2, "effect": {"damage": 3}}
MAGE = FIGHTER | {"pools": {"ppe": 15}, "moves": [FIREBALL, {"id": "wild swing", "attack": {"modifier": -6}}]}


def test_an_evening_in_phrases(cli, gm):
    fight = gm.create({"a": MAGE, "b": FIGHTER, "c": FIGHTER}, dice="mixed")

    def typed(words):
        cli(f"act {fight.id} {words}")
        return {name: value for name, value in fight.log()[-1]["action"].items() if name != "type"}

    assert typed("start b A c") == {"order": ["b", "a", "c"]}
    assert typed("reorder turn=A") == {"turn": "a"}
    assert typed("check b magic against=12") == {"actor": "b", "name": "magic", "against": 12}
    assert typed("use a fireball b c") == {"actor": "a", "move": "fireball", "targets": ["b", "c"]}
    save = {"name": "gas", "against": 14}
    assert typed("effect 7 b damage=2 save=gas:14") == {"name": "7", "targets": ["b"], "damage": 2, "save": save}
    dazzled = {"name": "dazzled", "modifiers": {"strike": -2}, "rounds": 3}
    assert typed("effect flash b condition.rounds=3 condition=Dazzled")["condition"] == dazzled
    web = "condition.name=9 condition.modifiers.all=-2 condition.forbids=dodge,parry condition.turns=2"
    stuck = {"name": "9", "modifiers": {"all": -2}, "forbids": ["dodge", "parry"], "turns": 2}
    assert typed(f"effect web c {web}")["condition"] == stuck
    shown = cli(f"show {fight.id}").out
    assert all(each in shown for each in ("ppe 5/15", "dazzled (to the end of round 3)", "9 (2 more turns)"))
    assert typed("end_condition b dazzled") == {"actor": "b", "name": "dazzled"}
    typed("reorder turn=a")
    assert typed("strike a b move='wild swing'")["move"] == "wild swing"
    assert "not a common condition" in cli(f"act {fight.id} effect x b condition=dazled", status=2).err


def test_a_roll_of_the_gms_own_is_asked_of_the_gm(cli, gm):
    fight = gm.start()
    fight.act("effect", name="Rockfall", targets=["a"], damage="2D6")
    assert "The GM must roll 2D6" in cli(f"show {fight.id}").out


def test_json_that_is_not_unicode_gets_a_warning_that_quotes_the_doubtful_word(cli, gm):
    typed = '{"type": "ruling", "note": "The café burns."}'.encode("cp1252")
    assert "'café' is garbled" in cli(f"act {gm.start().id} -", input=typed).err


def test_autoplay_takes_a_side_and_tells_what_it_did(cli, gm):
    fight = gm.start({"a": {"side": "Orcs"}, "b": {"side": "Orcs"}, "c": {}}, "duel", "mixed")
    told = cli(f"autoplay {fight.id} orcs").out
    assert all(each in told for each in ("A strikes at C", "B strikes at C", "It is C's turn."))
    assert "None of them has a move" in cli(f"autoplay {fight.id} a B").out
    assert "Unknown combatant" in cli(f"autoplay {fight.id} z", status=1).err


def test_autoplay_says_so_if_its_records_are_lost_before_it_reads_them(cli, gm, service, monkeypatch):
    fight = gm.start({"a": {}, "b": {}}, "duel", "mixed")
    lose_the_rest, post = saved(service, fight.id), Remote.post

    def post_and_lose(*arguments):
        answer = post(*arguments)
        lose_the_rest()
        return answer

    monkeypatch.setattr(Remote, "post", post_and_lose)
    assert "lost its last records" in " ".join(cli(f"autoplay {fight.id} a", status=1).err.split())
