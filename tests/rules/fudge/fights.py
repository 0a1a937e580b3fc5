"""Fencers to fight with, and short ways to say what they do. A number is what the four dice came to."""

from rules.engine import Engine
from rules.fudge import SYSTEM
from tests.rules.table import Table

ENGINE = Engine(SYSTEM)
SWORD = {"id": "sword", "damage": 2}
FENCER = {"skills": {"sword": "Fair", "dodge": "Fair"}, "weapons": [SWORD]}
ARCHER = {"skills": {"bow": "Fair"}, "strength": "Great", "weapons": [{"id": "bow", "damage": 2, "ranged": True}]}


def df(**totals):
    """`b__mettle` stands for `b.mettle`."""
    return {key.replace("__", "."): {"total": total} for key, total in totals.items()}


class FudgeTable(Table):
    def attack(self, total, actor="a", target="b", weapon="sword", **fields):
        return self.when("attack", actor, target=target, weapon=weapon, rolls=df(attack=total), **fields)

    def defend(self, defense, total, actor="b", **fields):
        return self.when(defense, actor, rolls=df(**{defense: total}), **fields)

    def adjust(self, actor, **values):
        return self.when("adjust", actor, set=values)

    def end_round(self, **fatigue):
        rolls = {f"{id}.fatigue": {"total": fatigue.get(id, 4)} for id in self.state.combatants}
        return self.when("next_round", force=True, rolls=rolls)


def fencers(ids="ab", options=(), **changes):
    """A started fight, in the order of `ids`."""
    return FudgeTable.given(ENGINE, {id: FENCER | changes.get(id, {}) for id in ids}, **dict(options))
