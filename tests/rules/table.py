"""A table to play rules on, with no service: given, when, then, with scripted dice."""

import pytest

from projections.views.narration import narrate
from projections.views.visibility import EVERYTHING
from rules.dice.source import TableDice
from rules.refusals import Refusal


class Table:
    """The server rolls nothing here, so a roll that a test forgets shows up as a `roll` prompt."""

    def __init__(self, engine, sheets, **options):
        system = engine.system
        roster = [system.sheet.model_validate({"id": id, "name": id.title(), **sheet}) for id, sheet in sheets.items()]
        self.engine, self.seq = engine, 1
        self.last = engine.open(system.options.model_validate(options), roster)

    @classmethod
    def given(cls, engine, sheets, **options):
        """A started fight, in the order of `sheets`."""
        table = cls(engine, sheets, **options)
        return table.when("start", rolls=table.initiative(*sheets))

    def initiative(self, *ids):
        dice = self.engine.system.purposes["initiative"].dice
        best, step = sum(die[-1] for die in dice), 3 if len(dice) == 1 else 1
        return {f"{id}.initiative": {"total": best - step * place} for place, id in enumerate(ids)}

    def when(self, type, actor=None, dice=None, **fields):
        declared = {"type": type, **({"actor": actor} if actor else {}), **fields}
        self.last = self.engine.decide(self.state, self.engine.read_action(declared), dice or TableDice(), self.seq + 1)
        self.seq += 1
        return self

    def then(self, combatant, **expected):
        assert {name: getattr(self.state[combatant], name) for name in expected} == expected
        return self

    def refuses(self, code, type, actor=None, **fields):
        """Returns what the refusal said."""
        with pytest.raises(Refusal) as refusal:
            self.when(type, actor, **fields)
        assert refusal.value.code == code, refusal.value.detail
        return refusal.value.detail

    def told(self, lens=EVERYTHING):
        """The narration of the last action."""
        return " ".join(narrate(self.engine.system, self.last.events, self.state, lens))

    state = property(lambda self: self.last.state)
    turn = property(lambda self: self.state.turn)
    happened = property(lambda self: [event.type for event in self.last.events])
    asked = property(lambda self: [(prompt.combatant, prompt.kind) for prompt in self.state.prompts])
    options = property(lambda self: set(self.state.prompts[0].options))
    choices = property(lambda self: [choice.declared() for choice in self.engine.choices(self.state)])
