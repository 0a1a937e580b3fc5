"""What the verifier found. `fracas verify --json` and `GET E/verification` give exactly this."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

MAX_REMARKS = 30


class Fault(Exception):
    """What is wrong with the record in hand, as a sentence."""


@dataclass
class Check:
    status: Literal["passed", "unproven", "failed"] = "passed"
    """`unproven`: nothing was found wrong, and something could not be checked."""
    detail: str = ""
    seq: int | None = None
    """The first bad record."""
    line: int | None = None
    """Where that record starts in the file."""

    @property
    def failed(self) -> bool:
        return self.status == "failed"

    def fail(self, seq: int, line: int | None, why: object) -> None:
        """Only the first failure is kept, since the rest may all follow from it."""
        if not self.failed:
            self.status, self.detail, self.seq, self.line = "failed", str(why), seq, line

    def conclude(self, detail: str, *, proven: bool = True) -> None:
        if not self.failed:
            self.status, self.detail = "passed" if proven else "unproven", detail


@dataclass
class DiceCheck(Check):
    proven: int = 0
    """Server rolls that were derived again from their secret."""
    sealed: int = 0
    """Server rolls whose secret is not known."""
    revealable: int = 0
    """Those of them that the secret now in force would prove."""
    given: int = 0
    simulated: int = 0
    carried: int = 0
    """Uses of a roll that a correction carried unchanged. The roll itself counts once, above."""


@dataclass
class RulesCheck(Check):
    proven: int = 0
    """Records that were decided again, with the same outcome."""
    other_version: int = 0
    """Records from an earlier version of the rules, which today's decide otherwise."""


@dataclass
class Report:
    ok: bool = True
    """False if any check failed. What is unproven does not make it false."""
    encounter: str | None = None
    name: str | None = None
    system: str | None = None
    records: int = 0
    head: str | None = None
    """The hash of the last record."""
    chain: Check = field(default_factory=Check)
    dice: DiceCheck = field(default_factory=DiceCheck)
    rules: RulesCheck = field(default_factory=RulesCheck)
    remarks: list[str] = field(default_factory=list)
    """What is no fault, and may matter all the same."""

    def checks(self) -> Iterator[tuple[str, Check]]:
        yield from (("Chain", self.chain), ("Dice", self.dice), ("Rules", self.rules))

    def remark(self, sentence: str) -> None:
        if len(self.remarks) <= MAX_REMARKS:
            self.remarks.append(sentence if len(self.remarks) < MAX_REMARKS else "Further remarks are left out.")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
