"""Honest logs, written by the service's own drafts with no Redis, and the tools of a forger."""

import copy
import io
import json
import random
from unittest.mock import patch

from events.record import digest
from events.timeline import Fork
from projections.audit.chain import Anchors
from projections.audit.verifier import verify
from rules.refusals import Refusal
from rules.sequels import read_sequel
from services.encounters import new_record
from services.encounters.history import LoadedEncounter
from services.store.encounter import Encounter
from tests.harness.api import FIGHTER
from tests.rules.casts import CASTS
from tests.rules.random_play import interference, random_sheet, supply_roll

GM = {"seat": "admin", "role": "gm", "label": None}
PLAYER = {"seat": "s1", "role": "player", "label": "Ann"}


class Book:
    def __init__(self, dice="server", system="palladium", combatants=None, **fields):
        combatants = combatants or [{"name": name, **FIGHTER} for name in "AB"]
        self.records, self.moments, self.id, self.secret = [], {}, "first", ""
        self._add(
            new_record.creation(self.id, GM, {"system": system, "dice": dice, "combatants": combatants, **fields})
        )

    moment = property(lambda self: self.moments[len(self.records)])
    state = property(lambda self: self.moment.state)
    latest = property(lambda self: LoadedEncounter(Encounter(self.id, "Book", "admin"), self.moment, self.secret))

    def act(self, type, by=GM, dice=None, **fields):
        declared = {"type": type, **fields}
        return self._add(new_record.action(self.latest, by, declared, self.moment.engine.read_action(declared), dice))

    def strike(self, **fields):
        return self.act("strike", actor=self.state.turn, target="ab".replace(self.state.turn, ""), **fields)

    def answer(self, type="take_hit", **fields):
        return self.act(type, actor=self.state.prompts[0].combatant, **fields)

    def rewind(self, to):
        return self._add(new_record.rewind(self.latest, GM, {"to": to}, "rewind", self.moments[to]))

    def undo(self):
        return self._add(new_record.rewind(self.latest, GM, {}, "undo", self.moments[self.moment.undo_to]))

    def redo(self):
        return self._add(new_record.rewind(self.latest, GM, {}, "redo", self.moments[self.moment.redo[-1]]))

    def reveal(self):
        return self._add(new_record.reveal(self.latest, GM, {}))

    def fork(self):
        return self._add(new_record.fork(f"fork-{len(self.records)}", self.latest, self.moment, GM, {}, Fork()))

    def imported(self):
        return self._add(new_record.imported(f"copy-{len(self.records)}", self.moment, GM))

    def sequel(self, **declared):
        next, asked = copy.copy(self), read_sequel(self.moment.engine, declared)
        next.records, next.moments = [], {}
        return next._add(new_record.sequel(f"{self.id}-on", self.latest, GM, declared, asked, "Next"))

    def _add(self, pending):
        record = json.loads(json.dumps(pending.folded.record))
        self.records.append(record)
        self.moments[record["seq"]] = pending.folded.after
        self.id, self.secret = record["encounter"], pending.secret or self.secret
        return self


def random_book(system, seed, length=60, casts=CASTS):
    """Play, meddling and time travel, with secrets that follow from the seed."""
    rng, cast = random.Random(seed), casts[system]
    sheets = [random_sheet(cast, rng, number) for number in range(rng.randint(2, 4))]
    with patch.object(new_record, "_new_secret", lambda: rng.randbytes(32).hex()):
        book = Book(("mixed", "table", "server")[seed % 3], system, sheets, options=cast.options(rng))
        while len(book.records) < length:
            _travel(book, rng) if rng.random() < 0.1 else _play(book, rng, cast)
    return book.act("close")


def _travel(book, rng):
    moves = [book.reveal, book.fork, book.imported, lambda: book.rewind(rng.randint(1, len(book.records)))]
    rng.choice(moves + [book.undo] * 3 * bool(book.moment.undo_to) + [book.redo] * 9 * bool(book.moment.redo))()


def _play(book, rng, cast):
    state, choices = book.state, book.moment.engine.choices(book.state)
    if state.waiting:
        declared = supply_roll(rng, state.prompts[0].combatant, state.prompts[0].purpose, state.prompts[0].formula)
    elif choices and rng.random() > 0.2:
        declared = rng.choice(choices).declared()
    else:
        declared = interference(cast, rng, list(state.combatants))
    try:
        book.act(**declared)
    except Refusal:
        return


def exported(records):
    return "".join(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records).encode()


def rehashed(records):
    """As a forger would leave them: every hash and link made good."""
    previous = None
    for record in records:
        record["prev"] = previous
        record["hash"] = previous = digest(record)
    return records


def renumbered(records):
    return rehashed([record | {"seq": seq} for seq, record in enumerate(records, 1)])


def backwards(value):
    """The same JSON, with the keys of every object in the opposite order."""
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(item) for item in value] if isinstance(value, list) else value


def checked(records, secrets=(), **anchors):
    return verify(io.BytesIO(records if isinstance(records, bytes) else exported(records)), Anchors(**anchors), secrets)


def failures(report):
    """The first bad record of each check that failed."""
    found = {name.lower(): check.seq for name, check in report.checks() if check.failed}
    assert report.ok == (not found)
    return found
