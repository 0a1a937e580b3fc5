"""The state of a Fudge fight."""

from typing import Annotated, Any, Literal

from events.fudge.actions import Intention
from events.fudge.events import AttackKind, Effect
from events.fudge.moves import FudgeSpecialMove
from events.fudge.sheet import FudgeOptions, FudgeSheet
from events.model import Model
from events.secrecy import MaybeWho, Of, Public, Who
from rules.play import Play
from rules.state import Combatant, State, identity

SECONDS_A_ROUND = 6


class FudgeCombatant(Combatant):
    sheet: FudgeSheet
    body: int
    stamina: int
    seconds_left: int
    penalty: int = 0
    """Added to every roll: -1 for each level of body lost."""
    bleeding: Public[bool] = False
    exhausted: bool
    paces_lost: Public[int] = 0
    done: Public[tuple[str, ...]] = ()
    """The types of action that they have spent seconds on in this round."""
    attack_result: Public[int | None] = None
    """What their attack came to in this round. It may win them the initiative."""

    def lasting(self) -> dict[str, Any]:
        return super().lasting() | {"bleeding": self.bleeding}


class PendingAttack(Model):
    """An attack that has met its difficulty, and waits for a defense."""

    actor: Who
    target: Who
    kind: Public[AttackKind]
    weapon: Annotated[str | None, Of("actor")]
    weapon_damage: Annotated[int, Of("actor")]
    result: Public[int]
    difficulty: Public[int]
    move: Annotated[FudgeSpecialMove | None, Of("actor")] = None


class ReparteeResult(Model):
    kind: Public[Literal["repartee"]] = "repartee"
    actor: Who
    target: Who
    intention: Public[Intention]
    degree: Public[int]
    damage: int


class PresenceResult(Model):
    kind: Public[Literal["presence"]] = "presence"
    actor: Who
    target: Who
    degree: Public[int]
    effect: Public[Effect]


class FudgeState(State[FudgeCombatant]):
    options: Public[FudgeOptions]
    attack: Public[PendingAttack | None] = None
    may_press: MaybeWho = None
    """Who kept the initiative, and has not yet pressed in this round."""
    social: Public[tuple[ReparteeResult | PresenceResult, ...]] = ()
    """What words and presence have done so far, oldest first."""


FudgePlay = Play[FudgeState]


def enter(sheet: FudgeSheet) -> FudgeCombatant:
    tracks = {"body": sheet.body, "stamina": sheet.stamina, "seconds_left": SECONDS_A_ROUND}
    return FudgeCombatant(**identity(sheet), **tracks, exhausted=not sheet.stamina)
