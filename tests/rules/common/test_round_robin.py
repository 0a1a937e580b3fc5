"""A system that leaves all that it can to the defaults."""

import dataclasses

from events.actions import Pass
from rules.common import round_robin
from rules.engine import Engine
from rules.system import System
from tests.rules import toy
from tests.rules.table import Table

REQUIRED = [
    field.name
    for field in dataclasses.fields(System)
    if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
]
FLOW = {"start": round_robin.start, "settle": round_robin.settle, "deciders": {Pass: round_robin.pass_turn}}
BARE = Engine(System(**{name: getattr(toy.SYSTEM, name) for name in REQUIRED} | FLOW))


def three():
    return Table.given(BARE, {"kara": {}, "ogre": {}, "imp": {}})


def test_each_acts_once_and_then_the_next_round_opens():
    table = three().when("pass", "kara").when("pass", "ogre")
    assert (table.state.round, table.state.turn) == (1, "imp")
    table.when("pass", "imp")
    assert (table.state.round, table.state.turn) == (2, "kara")


def test_the_turn_leaves_whoever_leaves_and_skips_them_after():
    table = three().when("leave", "kara")
    assert table.state.turn == "ogre"
    assert table.when("pass", "ogre").when("pass", "imp").state.turn == "ogre"


def test_with_nobody_left_it_is_nobodys_turn():
    table = three().when("leave", "kara").when("leave", "ogre").when("leave", "imp")
    assert (table.state.round, table.state.turn, table.state.decided) == (1, None, True)
