"""Fudge with six-second rounds. `docs/rules/fudge.md` states the rules."""

from events.actions import NextRound, Pass
from events.formula import parse
from events.fudge import actions as a
from events.fudge.sheet import FudgeOptions, FudgeSheet
from events.moves import Use
from rules.fudge import attack, defense, effects, gm, healing, initiative, presence, repartee, rounds, seconds
from rules.fudge.candidates import candidates
from rules.fudge.display import DISPLAY
from rules.fudge.lines import FORMATS, LINES
from rules.fudge.reducers import REDUCERS
from rules.fudge.state import FudgeState, enter
from rules.fudge.tactics import TACTICS
from rules.fudge.tallies import TALLIES
from rules.system import System

_PURPOSES = ("initiative", "attack", "parry", "block", "dodge", "mettle", "healing", "fatigue", "repartee", "presence")

SYSTEM = System(
    name="fudge",
    title="Fudge with six-second rounds",
    version=1,
    state=FudgeState,
    sheet=FudgeSheet,
    options=FudgeOptions,
    enter=enter,
    tracks=("body", "stamina"),
    health=lambda combatant: (combatant.body, combatant.sheet.body),
    adjustable=gm.ADJUSTABLE,
    purposes=dict.fromkeys(_PURPOSES, parse("4dF")),
    deciders={
        a.Attack: attack.attack,
        Use: effects.use,
        a.Parry: defense.parry,
        a.Block: defense.block,
        a.Dodge: defense.dodge,
        a.TakeHit: defense.take_hit,
        a.Move: seconds.move,
        a.Draw: seconds.draw,
        a.Other: seconds.other,
        a.Heal: healing.heal,
        a.Press: initiative.press,
        a.Repartee: repartee.repartee,
        a.Presence: presence.presence,
        Pass: rounds.pass_turn,
        NextRound: rounds.next_round,
    },
    start=rounds.start,
    settle=rounds.settle,
    has_time=lambda combatant: combatant.seconds_left > 0,
    after_join=rounds.admit_latecomer,
    after_leave=gm.after_leave,
    after_adjust=gm.after_adjust,
    pending=lambda state: state.attack is not None,
    candidates=candidates,
    tactics=TACTICS,
    display=DISPLAY,
    extras=effects.EXTRAS,
    reducers=REDUCERS,
    lines=LINES,
    formats=FORMATS,
    tallies=TALLIES,
)
