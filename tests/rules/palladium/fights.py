"""Two plain fighters, A and B, for a test to vary. A goes first, and a blow does 7 unless told otherwise."""

from rules.engine import Engine
from rules.palladium import SYSTEM
from tests.rules.table import Table

ENGINE = Engine(SYSTEM)

SWORD = {"id": "sword", "damage": "2D6"}
KNIFE = {"id": "knife", "damage": "1D6"}
CLUB = {"id": "club", "damage": "2D4", "blunt": True}
BOW = {"id": "bow", "damage": "2D6", "ranged": True}
FIGHTER = {"hp": 20, "sdc": 10, "hand_to_hand": True, "weapons": [SWORD, KNIFE, CLUB]}
PAIRED = {"paired_weapons": True}
ARCHER = {"weapons": [BOW, SWORD, KNIFE]}


class Fight(Table):
    def strike(self, die, weapon="sword", damage=(3, 4), actor="a", target="b"):
        return self.when("strike", actor, target=target, weapon=weapon, rolls={"strike": die, "damage": damage})

    def hit(self, die, weapon="sword", damage=(3, 4), actor="a", target="b"):
        """A strike whose target does nothing about it."""
        self.strike(die, weapon, damage, actor, target)
        while self.asked:
            self.when("take_hit", target)
        return self

    def adjust(self, actor, **values):
        return self.when("adjust", actor, set=values)

    def next_round(self, *order):
        return self.when("next_round", force=True, rolls=self.initiative(*order or self.state.order))

    holds = property(lambda self: [(h.holder, h.held, h.weapon, h.score) for h in self.state.entanglements])


def given(a=(), b=(), c=None, **options):
    sheets = {"a": a, "b": b} | ({} if c is None else {"c": c})
    return Fight.given(ENGINE, {id: FIGHTER | dict(sheet) for id, sheet in sheets.items()}, **options)


def pinned(weapon="sword", damage=(3, 4), **sheets):
    """B holds what A struck with, at a score of 13. Each has spent one attack, and it is B's turn."""
    return given(**sheets).strike(12, weapon, damage).when("entangle", "b", rolls={"entangle": 13})
