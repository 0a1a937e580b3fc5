"""Palladium melee. Each rule has a file of its own, and `docs/rules/palladium.md` says them all in words."""

from events.actions import NextRound, Pass
from events.formula import parse
from events.moves import Use
from events.palladium import actions as a
from events.palladium.sheet import PalladiumOptions, PalladiumSheet
from rules.common.fighters import release
from rules.palladium import (
    adjust,
    attacks,
    choices,
    damage,
    defense,
    dodge,
    effects,
    entangle,
    impact,
    parry,
    rounds,
    simultaneous,
    strike,
)
from rules.palladium.display import DISPLAY
from rules.palladium.lines import LINES
from rules.palladium.paired_weapons import regain_guard
from rules.palladium.reducers import REDUCERS
from rules.palladium.state import Fighter, Melee
from rules.palladium.tactics import TACTICS
from rules.palladium.tallies import TALLIES
from rules.system import System

SYSTEM = System(
    name="palladium",
    title="Palladium melee",
    version=1,
    state=Melee,
    sheet=PalladiumSheet,
    options=PalladiumOptions,
    enter=Fighter.fresh,
    tracks=("hp", "sdc", "armor_sdc", "mdc", "armor_mdc"),
    gear=("armor_sdc", "armor_mdc"),
    health=lambda fighter: fighter.vitality,
    adjustable=adjust.ADJUSTABLE,
    purposes={
        **dict.fromkeys(("initiative", "strike", "parry", "dodge", "entangle", "roll"), parse("1D20")),
        "damage": None,
        "second_damage": None,
    },
    formula_for=damage.damage_formula,
    deciders={
        NextRound: rounds.next_round,
        a.Fall: impact.fall,
        a.Strike: strike.strike,
        Use: effects.use,
        a.BreakFree: entangle.break_free,
        a.Other: attacks.other,
        Pass: attacks.pass_turn,
        a.Parry: parry.parry,
        a.Dodge: dodge.dodge,
        a.AutoDodge: dodge.auto_dodge,
        a.Entangle: entangle.entangle,
        a.Simultaneous: simultaneous.simultaneous,
        a.TakeHit: defense.take_hit,
        a.RollWithPunch: impact.roll_with_punch,
        a.KeepEntangle: entangle.keep_entangle,
        a.Release: release,
    },
    start=rounds.open_round,
    settle=rounds.settle,
    has_time=lambda fighter: fighter.attacks_left > 0,
    after_turn_given=regain_guard,
    after_adjust=adjust.after_adjust,
    pending=lambda state: bool(state.blows),
    candidates=choices.candidates,
    tactics=TACTICS,
    display=DISPLAY,
    extras=effects.EXTRAS,
    reducers=REDUCERS,
    lines=LINES,
    tallies=TALLIES,
)
