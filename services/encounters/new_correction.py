"""Builds the records of an amendment or a carry. Nothing here may refuse once the server has made a new roll."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from events.amendments import Amend, Carry
from events.common import Event
from events.model import Json
from events.record import MAX_RECORDS, Author
from events.rolls import FoundryRoll, Given, Roll20Roll
from events.timeline import Rewound
from projections.fold.moment import FoldedRecord, Moment, fold, played
from rules.amending.plan import Plan
from rules.amending.replay import Played, Replay, check_playable
from rules.dice.carried import NoDice
from rules.dice.committed import CommittedDice
from rules.dice.source import Dice, TableDice
from rules.intake import vet, vet_action
from rules.permissions import check_given_rolls
from rules.refusals import Malformed
from services.encounters.history import LoadedEncounter
from services.encounters.new_record import check_storable, seal


def correction(
    latest: LoadedEncounter, by: Author, declared: Json, asked: Amend | Carry, plan: Plan, start: Moment
) -> Iterator[FoldedRecord | None]:
    """The `amend` or `carry` record, and then its actions. Each None before them is a chance to rest."""
    head = latest.moment
    _check(head, declared, asked, plan)
    replay, plays = Replay(head.engine, start.state, plan, head.seq + 1, by), []
    before, rolled = replay.state, False
    while play := replay.step(partial(_fresh_dice, latest, asked.preview)):
        if "carried_from" not in play.amendment and not rolled:
            vet_action(play.action, before, replay.state)
        before, rolled = replay.state, replay.rolled
        plays.append(play)
        yield None
    action = _as_stored(head, declared, asked, plays)
    events: list[Event] = [Rewound(how="amend", to=plan.to)] if plan.to else []
    marker = seal(latest.encounter.id, head, head.engine, by, action, [*events, replay.outcome()])
    yield (folded := fold(head, marker, start))
    for play in plays:
        yield (folded := _sealed(latest.encounter.id, folded.after, play))


def _sealed(id: str, before: Moment, play: Played) -> FoldedRecord:
    decision = play.decision
    fields = {"answers": decision.answers, "amendment": play.amendment, "origins": play.origins}
    extra = {name: value for name, value in fields.items() if value}
    record = seal(id, before, before.engine, play.by, play.declared, decision.events, decision.rolls, **extra)
    return played(before, record, decision.events, decision.state)


def _fresh_dice(latest: LoadedEncounter, preview: bool, seq: int, entropy: str | None) -> Dice:
    dice = NoDice() if preview else CommittedDice(latest.secret, latest.encounter.id, seq, entropy)
    return TableDice(dice) if latest.moment.setting.dice == "table" else dice


def _check(head: Moment, declared: Json, asked: Amend | Carry, plan: Plan) -> None:
    """Refuses all that can be refused before any play."""
    if head.seq + 1 + len(plan.new) + len(plan.later) > MAX_RECORDS:
        raise Malformed("limit_exceeded", f"This would take the encounter past its {MAX_RECORDS:,} records.")
    check_given_rolls(head.setting.dice, declared.get("rolls"))
    for action in map(head.engine.read_action, plan.new):
        check_playable(action)
        check_given_rolls(head.setting.dice, action.rolls)
        vet(action)
    check_storable(_as_stored(head, declared, asked, ()))


def _as_stored(head: Moment, declared: Json, asked: Amend | Carry, plays: Sequence[Played]) -> Json:
    """As in any action, a tabletop's roll is cut down to its faces. One that was never read has none."""
    if isinstance(asked, Carry):
        return {"type": "carry", **declared}
    read = [(play.action.rolls or {}, play.decision.reduced) for play in plays]
    faces = [(rolls[key], each) for rolls, reduced in read for key, each in reduced.items()]

    def cut_down(holder: Json, rolls: Mapping[str, Given] | None) -> Json:
        tabletops = {key: roll for key, roll in (rolls or {}).items() if isinstance(roll, FoundryRoll | Roll20Roll)}
        cut = {key: next((each for given, each in faces if given == roll), []) for key, roll in tabletops.items()}
        return holder | {"rolls": holder["rolls"] | cut} if cut else holder

    new = {
        field: [cut_down(each, head.engine.read_action(each).rolls) for each in declared[field]]
        for field in ("actions", "before")
        if declared.get(field)
    }
    return {"type": "amend", **cut_down(declared, asked.rolls), **new}
