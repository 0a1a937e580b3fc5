"""Scores: the d20 and its modifiers, then any halving, then -2 for each opponent past the first, and never below 0."""

from typing import Literal

from events.duel.events import DefenseRolled
from events.duel.sheet import DuelWeapon
from events.moves import SpecialMove
from events.rolls import Sum
from rules.common.moves import aimed
from rules.common.pools import pay
from rules.duel.state import Duel, Duelist
from rules.play import Play

UNARMED = -4
EACH_EXTRA_OPPONENT = -2


def roll_attack(
    play: Play[Duel],
    id: str,
    weapon: DuelWeapon | None,
    targets: int,
    halved: str = "",
    move: SpecialMove | None = None,
) -> Sum:
    """`halved` is the reason, if it is."""
    sheet = play.state[id].sheet
    pay(play, id, weapon, move)
    score = aimed(play.roll(id, "attack").plus(sheet.modifiers.attack, "armor/form"), move)
    if weapon:
        score = score.plus(weapon.attack, weapon.id)
    elif not sheet.martial_arts:
        score = score.plus(UNARMED, "unarmed")
    return _finished(play.state, score, halved, targets, "targets")


def damage_bonus(attacker: Duelist) -> Sum | None:
    """From their conditions as they attack, which may have run out by the time that it lands."""
    bonus = attacker.modified(Sum.of(0), "damage") if attacker.conditions else None
    return bonus if bonus and bonus.steps else None


def roll_defense(play: Play[Duel], id: str, defense: Literal["block", "avoid"], halved: str = "") -> int:
    """One score for all that is incoming."""
    duelist = play.state[id]
    score = play.roll(id, defense).plus(getattr(duelist.sheet.modifiers, defense), "armor/form")
    if defense == "block" and (weapon := duelist.weapon):
        score = score.plus(weapon.block, weapon.id)
    score = _finished(play.state, score, halved, len(duelist.incoming), "attacks")
    play.emit(DefenseRolled(actor=id, defense=defense, score=score))
    return score.total


def roll_force_attack(play: Play[Duel], id: str, power: SpecialMove | None) -> Sum:
    pay(play, id, power)
    return _roll_force(play, id).at_least(0)


def roll_force_block(play: Play[Duel], id: str) -> int:
    score = _finished(play.state, _roll_force(play, id), "", len(play.state[id].incoming), "attacks")
    play.emit(DefenseRolled(actor=id, defense="force_block", score=score))
    return score.total


def _roll_force(play: Play[Duel], id: str) -> Sum:
    return play.roll(id, "force").plus(play.state[id].sheet.modifiers.force, "Force")


def _finished(state: Duel, score: Sum, halved: str, opponents: int, noun: str) -> Sum:
    if halved:
        score = score.halved(halved, up=state.options.halves == "up")
    return score.plus(EACH_EXTRA_OPPONENT * (opponents - 1), f"for {opponents} {noun}").at_least(0)
