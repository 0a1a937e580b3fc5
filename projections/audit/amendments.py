"""Part of the third check: each correction is played again, and must give the very records that follow it."""

from collections.abc import Mapping
from functools import partial

from events.amendments import Amend, Carry
from events.growth import stored
from events.model import Json
from events.record import Record, made_rolls
from events.timeline import Replayed, Rewound, is_action, replayed_by
from projections.audit.redecide import RecordedDice, check_same, outcome
from projections.audit.report import Fault, Report, counted
from projections.fold.line import Lines
from projections.fold.moment import Moment
from rules.amending import plan
from rules.amending.past import Past, remembered
from rules.amending.replay import Replay
from rules.dice.carried import NoDice
from rules.dice.source import Dice, TableDice
from rules.permissions import takes_given_rolls


class AmendmentAudit:
    def __init__(self, report: Report, lines: Lines, last_named_by: Mapping[int, int]) -> None:
        """`last_named_by` has each action that a correction names, with the seq of the last one that does."""
        self._report, self._lines, self._last_named_by = report, lines, last_named_by
        self._pasts: dict[int, Past] = {}
        self._playing: tuple[Replay, Replayed] | None = None
        self._old_rolls = self._new_rolls = 0

    def note(self, before: Moment | None, record: Record) -> None:
        if before and record["seq"] in self._last_named_by and is_action(record):
            self._pasts[record["seq"]] = remembered(before.engine, before.state, record)

    def begin(self, before: Moment, record: Record, start: Moment) -> None:
        """For an `amend` or a `carry`. `start` is the moment that it claims to play on from."""
        self._playing, claimed = None, Replayed.model_validate(replayed_by(record))
        planned = self._plan(before, record, start.seq)
        back = [Rewound(how="amend", to=planned.to)] if planned.to else []
        check_same({"events": record["events"][:-1]}, {"events": [*map(stored, back)]})
        gone = (planned.replaced, *(past for past in planned.later if past.seq not in claimed.left))
        self._old_rolls = sum(made.roll.source == "server" for past in gone if past for made in past.made)
        self._new_rolls = 0
        self._pasts = {seq: past for seq, past in self._pasts.items() if self._last_named_by[seq] > record["seq"]}
        self._playing = Replay(before.engine, start.state, planned, record["seq"], record["by"]), claimed
        self._end_if_last(before, record, record["seq"])

    def follow(self, before: Moment, record: Record) -> None:
        """For an action that a correction played."""
        playing, self._playing = self._playing, None
        if not playing:
            raise Fault("The correction that it is part of went otherwise.")
        origins = dict(enumerate(record.get("origins", {}).get("made", ())))
        made = [
            (roll, origins.get(index)) for index, roll in enumerate(made_rolls(record)) if roll["source"] == "server"
        ]
        new = [roll for roll, origin in made if not origin]
        if not (played := playing[0].step(partial(_dice, before, RecordedDice(new)))):
            raise Fault("The correction that it is part of would have ended before it.")
        own: Json = {"by": record["by"], "action": record["action"], "amendment": record["amendment"]}
        check_same(
            own | {"origins": record.get("origins", {})},
            {"by": played.by, "action": played.declared, "amendment": played.amendment, "origins": played.origins},
        )
        decision = played.decision
        recorded = {"rolls": record["rolls"], "events": record["events"], "answers": record.get("answers")}
        check_same(recorded, outcome(decision.events, decision.rolls, decision.answers))
        self._old_rolls, self._new_rolls = self._old_rolls - len(made) + len(new), self._new_rolls + len(new)
        self._playing = playing
        self._end_if_last(before, record, record["amendment"]["seq"])

    def _plan(self, before: Moment, record: Record, to: int) -> plan.Plan:
        declared = {name: value for name, value in record["action"].items() if name != "type"}
        kind, left = record["action"]["type"], [self._past(seq) for seq in before.to_carry]
        asked = Amend.model_validate(declared) if kind == "amend" else Carry.model_validate(declared)
        if asked.preview or kind not in ("amend", "carry") or asked.expected_seq not in (None, before.seq):
            raise Fault(f"This `{kind}` would not have been stored.")
        if isinstance(asked, Carry):
            if not left or (asked.first and asked.first not in before.to_carry):
                raise Fault("It carries on from a record that was not left to carry.")
            return plan.carrying(asked.first, left)
        new = asked.actions or asked.before or ()
        if not takes_given_rolls(before.setting.dice) and (asked.rolls or any(each.get("rolls") for each in new)):
            raise Fault("It gives `rolls`, in an encounter where the server makes every roll.")
        line = [self._past(seq) for seq in self._lines.actions_to(before.seq, after=to)]
        if asked.record not in (past.seq for past in line):
            raise Fault(f"It corrects record {asked.record}, which is no action between there and the record before.")
        return plan.amending(declared, line, left)

    def _past(self, seq: int) -> Past:
        if seq not in self._pasts:
            raise Fault(f"It does not say what became of record {seq}.")
        return self._pasts[seq]

    def _end_if_last(self, before: Moment, record: Record, marker: int) -> None:
        assert self._playing
        replay, claimed = self._playing
        if record["seq"] != claimed.last:
            return
        if replay.step(partial(_dice, before, NoDice())) or replay.unrolled:
            raise Fault(f"The correction of record {marker} ends here, and the rules would have gone on.")
        check_same(_without_wording(claimed), _without_wording(replay.outcome()))
        if self._old_rolls or self._new_rolls:
            discarded = counted(self._old_rolls, "server roll")
            self._report.remark(
                f"The correction of record {marker} discards {discarded}, and makes {self._new_rolls:,}."
            )


def _dice(before: Moment, dice: Dice, seq: int, entropy: str | None) -> Dice:
    return TableDice(dice) if before.setting.dice == "table" else dice


def _without_wording(replayed: Replayed) -> Json:
    """A later release may put a refusal in other words."""
    stopped = replayed.stopped and replayed.stopped.seq
    return {"replayed": stored(replayed) | {"dropped": [each.seq for each in replayed.dropped], "stopped": stopped}}
