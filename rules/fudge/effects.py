"""Fudge's own part in checks, effects, conditions and moves."""

from events.formula import parse
from events.fudge.events import Healed, Hurt
from events.fudge.moves import FudgeApplyEffect, FudgeCheck
from events.moves import Use
from events.rolls import Sum
from rules.common import moves
from rules.extras import Extras, Harm, Stock
from rules.fudge import stock
from rules.fudge.checks import check
from rules.fudge.damage import take_damage
from rules.fudge.gm import follow_body
from rules.fudge.rounds import end_turn
from rules.fudge.seconds import spend
from rules.fudge.state import FudgeCombatant, FudgePlay
from rules.fudge.wounds import penalty_at

ATTRIBUTES = ("quickness", "mettle", "strength", "communication")


def bonus(roll: Sum, roller: FudgeCombatant, name: str) -> Sum:
    """A name that is not in `checks` is an attribute or a skill. The wound penalty counts."""
    sheet = roller.sheet
    trait = getattr(sheet, name) if name in ATTRIBUTES else sheet.skill(name)
    return check(roll, roller, sheet.checks.get(name, trait), name)


def hurt(play: FudgePlay, id: str, harm: Harm) -> None:
    armor = play.state[id].sheet.armor if harm.armor else 0
    damage = max(harm.damage.total - armor, 0)
    play.emit(Hurt(actor=harm.by, target=id, force=harm.damage, armor=armor, damage=damage))
    take_damage(play, id, damage)


def heal(play: FudgePlay, id: str, levels: int) -> None:
    before = play.state[id]
    gained = min(levels, max(before.sheet.body - before.body, 0))
    body = before.body + gained
    play.emit(Healed(combatant=id, gained=gained, body=body, penalty=penalty_at(body, before)))
    follow_body(play, before)


def use(play: FudgePlay, action: Use) -> None:
    """As often as the seconds last (ruling)."""
    move = moves.usable(play.state, play.state[action.actor].sheet.moves, action)
    spend(play, action, move.cost)
    moves.play_move(play, move, action)


EXTRAS = Extras[FudgePlay](
    die=parse("4dF"),
    bonus=bonus,
    check=FudgeCheck,
    hurt=hurt,
    heal=heal,
    effect=FudgeApplyEffect,
    lose_turn=lambda play, id: end_turn(play),  # They keep their seconds, for defenses (ruling).
    moves=lambda sheet: sheet.moves,
    weapons=lambda sheet: sheet.weapons,
    stock=Stock(stock.MOVES, stock.CONDITIONS),
)
