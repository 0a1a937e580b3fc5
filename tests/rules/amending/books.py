"""Logs that can be corrected, with no Redis."""

from events.amendments import Amend, Carry
from events.timeline import is_action, rewound_to
from projections.fold.line import Lines
from rules.amending.past import remembered
from rules.amending.plan import amending, carrying
from services.encounters.new_correction import correction
from services.encounters.new_record import PendingRecord
from tests.harness.api import FIGHTER
from tests.projections.audit.books import GM, Book

AXE = {"id": "axe", "damage": "1D8"}
TOUGH = FIGHTER | {"sdc": 100, "attacks": 9, "weapons": [*FIGHTER["weapons"], AXE]}
START = {"a.initiative": 20, "b.initiative": 10, "c.initiative": 1}


class Corrigible(Book):
    @property
    def line(self):
        marks = {each["seq"]: rewound_to(each) or 0 for each in self.records if not is_action(each)}
        return [self.records[seq - 1] for seq in Lines(marks).actions_to(len(self.records))]

    def amend(self, record, **asked):
        declared = {"record": record, **asked}
        plan = amending(declared, self.pasts(each["seq"] for each in self.line), self.pasts(self.moment.to_carry))
        return self.write(declared, Amend.model_validate(declared), plan)

    def carry(self, first):
        plan = carrying(first, self.pasts(self.moment.to_carry))
        return self.write({"from": first}, Carry.model_validate({"from": first}), plan)

    def write(self, declared, asked, plan):
        start = self.moments[plan.to or self.moment.seq]
        marker, *played = filter(None, correction(self.latest, GM, declared, asked, plan, start))
        for folded in (marker, *played):
            self._add(PendingRecord(folded))
        self.outcome, self.played = marker.events[-1], self.records[marker.after.seq :]
        return self

    def pasts(self, seqs):
        return [remembered(self.moment.engine, self.moments[seq - 1].state, self.records[seq - 1]) for seq in seqs]

    def hit(self, actor, target, **rolls):
        return self.act("strike", actor=actor, target=target, weapon="sword", **({"rolls": rolls} if rolls else {}))

    sdc = property(lambda self: tuple(each.sdc for each in self.state.combatants.values()))
    asked = property(lambda self: [(each.combatant, each.purpose or each.kind) for each in self.state.prompts])
    dropped = property(lambda self: [each.seq for each in self.outcome.dropped])
    stopped = property(lambda self: self.outcome.stopped and self.outcome.stopped.seq)


def melee(dice="mixed", **sheet):
    """Three fighters with 100 SDC, at record 2. Unless the server rolls, their order is a, b, c."""
    book = Corrigible(dice, combatants=[{"name": name, **TOUGH, **sheet} for name in "ABC"])
    return book.act("start", **({} if dice == "server" else {"rolls": START}))
