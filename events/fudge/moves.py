"""Checks, effects and moves, with a word of the ladder wherever there is a number to meet."""

from events.actions import example
from events.checks import MakeCheck
from events.effects import ApplyEffect, Effect, Save
from events.fudge.ladder import Ladder
from events.moves import SpecialMove
from events.secrecy import Public


class FudgeCheck(MakeCheck):
    """Roll a skill, an attribute or anything else, at any time. It takes no seconds. Rolls `check`."""

    model_config = example(type="check", actor="kara", name="climb", against="Good")
    against: Public[Ladder | None] = None
    """It succeeds at this or more."""


class FudgeSave(Save):
    against: Ladder


class FudgeEffect(Effect):
    save: FudgeSave | None = None


class FudgeApplyEffect(ApplyEffect):
    """Hurt, heal or put a condition on any number of targets. Damage is in points, and healing in levels of body.

    The actor, or else the GM, rolls `damage` or `heal`. A save is each target's own `save` roll.
    """

    model_config = example(
        type="effect", name="grenade", targets=["ogre"], damage=4, save={"name": "dodge", "against": "Good"}
    )
    save: FudgeSave | None = None


class FudgeSpecialMove(SpecialMove):
    effect: FudgeEffect | None = None
