"""Fudge lacks holds and damage dice, so these tests add them: the shared rules need a system that uses everything."""

from dataclasses import replace
from typing import Literal

from events.actions import Deed
from events.common import HoldTaken
from events.formula import FormulaText, parse
from events.secrecy import Who
from rules.engine import Engine
from rules.fudge import SYSTEM
from tests.rules.fudge.fights import FENCER, FudgeTable


class Grab(Deed):
    type: Literal["grab"] = "grab"
    target: Who
    grip: FormulaText = "2D6"


def grab(play, action):
    score = play.plain_roll(action.actor, "grip", parse(action.grip)).total
    play.emit(HoldTaken(kind="grab", holder=action.actor, held=action.target, weapon=None, score=score))


ENGINE = Engine(
    replace(
        SYSTEM,
        deciders={**SYSTEM.deciders, Grab: grab},
        purposes={**SYSTEM.purposes, "grip": None},
        formula_for=lambda state, action, combatant, purpose: parse(action.grip) if isinstance(action, Grab) else None,
    )
)


def brawlers(ids="abc"):
    return FudgeTable.given(ENGINE, dict.fromkeys(ids, FENCER))
