"""A bot in live play knows only what its combatant could see."""

from rules.bots import live_move
from rules.registry import ENGINES
from tests.rules.duel.fights import SABER, duel
from tests.rules.table import Table

VEILED, HIDDEN = SABER | {"visibility": "veiled"}, SABER | {"visibility": "hidden"}


def move(table):
    return live_move(table.engine, table.state, table.state.awaited[0]).declared()


def test_it_picks_on_the_weakest_only_if_it_can_tell():
    assert move(duel("abc", c=SABER | {"hp": 5}))["target"] == "c"
    assert move(duel("abc", c=VEILED | {"hp": 5}))["target"] == "b"


def test_it_does_not_attack_someone_hidden():
    assert move(duel("abc", c=HIDDEN | {"hp": 5}))["target"] == "b"
    assert move(duel(b=HIDDEN))["type"] == "pass"


def test_it_knows_its_veiled_friends():
    orc = VEILED | {"side": "orcs"}
    assert move(duel("abc", a=orc, b=orc))["target"] == "c"


def test_it_defends_its_life_by_the_score_even_from_someone_unseen():
    table = duel("abc", b=SABER | {"hp": 10}).attacks("a", "b", 12)
    assert move(table)["type"] == move(table.adjusts("a", visibility="hidden"))["type"] == "block"


def test_it_names_the_prompt_that_it_answers():
    fighter = {"hp": 20, "hand_to_hand": True}
    table = Table.given(ENGINES["palladium"], {"a": fighter | {"visibility": "veiled"}, "b": fighter})
    table.when("strike", "a", target="b", rolls={"strike": 15})
    assert move(table) == {"type": "parry", "actor": "b", "prompt": "3-1"}
