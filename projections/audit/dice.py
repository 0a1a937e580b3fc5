"""The second check: each roll of the server's is the one that its secret fixed in advance."""

from collections.abc import Iterable, Sequence

from events.formula import parse
from events.model import Json
from events.record import GIVEN, Record, track_rolls
from projections.audit.chain import kind
from projections.audit.origins import Provenance
from projections.audit.report import Fault, Report, counted
from rules.dice.committed import CommittedDice, commitment

_WHERE_TO_FIND = {
    "forked": "The parent's GM can reveal it. `fracas verify` takes it as --secret",
    "imported": "Only the GM of the fight that was exported can reveal it. `fracas verify` takes it as --secret",
}
"""By the kind of record after which a secret was no longer in force."""


class DiceAudit:
    def __init__(
        self, report: Report, revealed: Iterable[str], supplied: Sequence[str], provenance: Provenance
    ) -> None:
        """`revealed` are the secrets in the file, and `supplied` those that the reviewer brought."""
        self._report, self._check, self._supplied = report, report.dice, supplied
        self._secrets = {commitment(secret): secret for secret in (*revealed, *supplied)}
        self._provenance = provenance
        self._committed_in: dict[str, int] = {}
        self._commitment = self._mode = ""
        self._forked = False
        self._sealed_before = 0

    def follow(self, record: Record) -> None:
        """Raises `Fault`, and can go on after it."""
        if kind(record) == "created":
            self._mode, self._commitment = record["events"][0]["dice"], record["commitment"]
        self._forked |= kind(record) == "forked"
        try:
            self._check_rolls(record)
            self._check_secret(record)
        finally:
            if "commitment" in record:
                if kind(record) != "created":
                    self._remark_on_sealed(record["seq"] - 1, kind(record))
                self._commitment = record["commitment"]
                self._committed_in.setdefault(self._commitment, record["seq"])

    def finish(self) -> None:
        check = self._check
        check.revealable = check.sealed - self._sealed_before
        self._remark_on_sealed(self._report.records)
        for secret in self._supplied:
            if commitment(secret) not in self._committed_in:
                self._report.remark(f"The secret {secret[:8]}... that you gave matches no commitment in the file.")
        unproven = {
            "whose secret is sealed": check.sealed,
            "given by people": check.given,
            "simulated": check.simulated,
        }
        listed = ", ".join(f"{number:,} {what}" for what, number in unproven.items() if number)
        detail = f"{counted(check.proven, 'server roll')} derived again from the secret."
        if check.carried:
            detail += f" Corrections carried {counted(check.carried, 'roll')} unchanged."
        check.conclude(f"{detail} Unproven: {listed}." if listed else detail, proven=not listed)

    def _check_rolls(self, record: Record) -> None:
        secret, entropy = self._secrets.get(self._commitment), record["action"].get("entropy")
        dice = CommittedDice(secret, record["encounter"], record["seq"], entropy) if secret else None
        tracks = [(roll, "server") for roll in track_rolls(record)]  # They are the server's in every mode.
        origins = iter(self._provenance.follow(record))
        for roll, mode in tracks + [(roll, self._mode) for roll in record["rolls"]]:
            which = f"The {roll['purpose']} roll of {roll['combatant']}"
            self._check_source(which, roll["source"], mode)
            if not possible(roll):
                raise Fault(f"{which} shows {roll['faces']}, total {roll['total']}: {roll['formula']} cannot do that.")
            if roll["source"] in GIVEN:
                self._check.given += 1
            elif next(origins):
                self._check.carried += 1
            elif roll["source"] == "simulated":
                self._check.simulated += 1
            elif not dice:
                self._check.sealed += 1
            elif (faces := list(dice.throw(parse(roll["formula"])))) != roll["faces"]:
                raise Fault(f"{which} shows {roll['faces']}, and the secret gives {faces}.")
            else:
                self._check.proven += 1

    def _check_source(self, which: str, source: str, mode: str) -> None:
        if source in GIVEN and mode == "server":
            raise Fault(f"{which} is marked `{source}`, where the server makes every roll.")
        if source == "server" and mode == "table":
            raise Fault(f"{which} is marked `server`, in an encounter where the server makes none.")
        if source == "simulated" and not self._forked:
            raise Fault(f"{which} is marked `simulated`, and only a fork can hold a simulated run.")

    def _check_secret(self, record: Record) -> None:
        if "secret" in record and commitment(record["secret"]) != self._commitment:
            raise Fault(f"Its secret is not the one that record {self._committed_in[self._commitment]} committed to.")
        if earlier := self._committed_in.get(record.get("commitment", "")):
            raise Fault(f"It commits to the same secret as record {earlier}, so its dice may have been known.")

    def _remark_on_sealed(self, last: int, ended_by: str = "") -> None:
        if sealed := self._check.sealed - self._sealed_before:
            where = f"Records {self._committed_in[self._commitment]} to {last} have {counted(sealed, 'server roll')}"
            how = _WHERE_TO_FIND.get(ended_by, "A GM can reveal it")
            self._report.remark(f"{where} whose secret is not in the file. {how}.")
        self._sealed_before = self._check.sealed


def possible(roll: Json) -> bool:
    formula, faces = parse(roll["formula"]), roll["faces"]
    if not faces and roll["source"] == "table" and formula.takes_a_total:
        return bool(sum(die[0] for die in formula.dice) <= roll["total"] <= sum(die[-1] for die in formula.dice))
    on_the_dice = len(faces) == len(formula.dice) and all(map(range.__contains__, formula.dice, faces))
    return on_the_dice and sum(faces) == roll["total"]
