"""The d20 forum duel, by EccentricM of the Empire in Flames forum. `docs/rules/duel.md` is its rule page."""

from events.actions import Action, Pass
from events.duel import actions as a
from events.duel.sheet import DuelOptions, DuelSheet
from events.formula import parse
from events.moves import Use
from events.tracks import full
from rules.common.fighters import release
from rules.duel import (
    blows,
    defenses,
    effects,
    force,
    gm,
    locks,
    maneuvers,
    movement,
    recovery,
    restraint,
    shots,
    turns,
)
from rules.duel.candidates import candidates
from rules.duel.display import DISPLAY
from rules.duel.lines import LINES
from rules.duel.reducers import REDUCERS
from rules.duel.state import Duel, enter
from rules.duel.tactics import TACTICS
from rules.duel.tallies import TALLIES
from rules.system import System

_ONE_A_TURN: dict[type[Action], turns.Decider] = {
    a.Attack: blows.attack,
    Use: effects.use,
    a.Disarm: maneuvers.maneuver,
    a.Knockdown: maneuvers.maneuver,
    a.Restrain: maneuvers.maneuver,
    a.Block: defenses.block,
    a.Avoid: defenses.avoid,
    a.Counter: defenses.counter,
    a.EnterStrike: blows.enter_strike,
    a.EnterBlock: defenses.enter_block,
    a.EvasiveStrike: defenses.evasive_strike,
    a.EvasiveBlock: defenses.evasive_block,
    a.StepIn: movement.step_in,
    a.StepOut: movement.step_out,
    a.RecoverWeapon: recovery.recover_weapon,
    a.SwitchWeapon: recovery.switch_weapon,
    a.Stand: recovery.stand,
    a.TakeCover: shots.take_cover,
    a.LeaveCover: shots.leave_cover,
    a.Escape: restraint.escape,
    a.UseForce: force.use_force,
    a.ForceBlock: force.force_block,
    Pass: turns.do_nothing,
}
_D20_ROLLS = ("initiative", "attack", "block", "avoid", "lock", "escape", "hold", "force")

SYSTEM = System(
    name="duel",
    title="The d20 forum duel",
    version=1,
    state=Duel,
    sheet=DuelSheet,
    options=DuelOptions,
    enter=enter,
    tracks=("hp",),
    health=lambda duelist: (duelist.hp, full(duelist.sheet.hp)),
    adjustable=gm.ADJUSTABLE,
    purposes=dict.fromkeys(_D20_ROLLS, parse("1D20")) | {"damage": parse("1D10")},
    sealed_purposes=frozenset({"damage"}),
    deciders={
        **{action: turns.whole_turn(decider) for action, decider in _ONE_A_TURN.items()},
        a.Release: release,
        a.RollLock: locks.roll_lock,
    },
    start=turns.start,
    settle=turns.settle,
    after_leave=gm.after_leave,
    after_adjust=gm.after_adjust,
    pending=turns.pending,
    candidates=candidates,
    tactics=TACTICS,
    display=DISPLAY,
    extras=effects.EXTRAS,
    reducers=REDUCERS,
    lines=LINES,
    tallies=TALLIES,
)
