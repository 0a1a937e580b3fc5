"""Duels to start a test from."""

from rules.duel import SYSTEM
from rules.engine import Engine
from tests.rules.table import Table

ENGINE = Engine(SYSTEM)
SABER = {"weapons": [{"id": "saber"}]}
GUNNER = {"weapons": [{"id": "pistol", "blaster": True}]}
TWO_WEAPONS = {"weapons": [{"id": "saber"}, {"id": "knife"}]}


class Duel(Table):
    def attacks(self, actor, target, die, type="attack", **fields):
        return self.when(type, actor, target=target, rolls={"attack": die, "damage": 4}, **fields)

    def passes(self, *actors):
        for actor in actors:
            self.when("pass", actor)
        return self

    def adjusts(self, actor, **values):
        return self.when("adjust", actor, set=values)

    def incoming(self, id):
        return [(attack.attacker, attack.kind, attack.score) for attack in self.state[id].incoming]

    holds = property(lambda self: [(hold.holder, hold.held, hold.score) for hold in self.state.entanglements])
    locks = property(lambda self: [(lock.attacker, lock.defender, lock.ties) for lock in self.state.locks])


def duel(ids="ab", options=(), **sheets):
    """A started duel in the order of `ids`. Whoever is given no sheet has a plain saber."""
    return Duel.given(ENGINE, {id: sheets.get(id, SABER) for id in ids}, **dict(options))


def apart(ids="ab", **sheets):
    return duel(ids, {"start_apart": True}, **sheets)


def a_holds_b(ids="ab", **sheets):
    """With a score of 12. The turn has passed from B."""
    return duel(ids, **sheets).attacks("a", "b", 12, "restrain").passes("b")


def a_and_b_locked(ids="ab", **sheets):
    return duel(ids, **sheets).attacks("a", "b", 11).when("block", "b", rolls={"block": 11})


def c_in_two_locks(**sheets):
    return duel("abc", **sheets).attacks("a", "c", 8).attacks("b", "c", 8).when("block", "c", rolls={"block": 10})
