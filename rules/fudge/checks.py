"""A roll is 4dF, a trait and the wound penalty."""

from events.rolls import Sum
from rules.fudge.state import FudgeCombatant, FudgePlay


def check(roll: Sum, roller: FudgeCombatant, trait: int, name: str) -> Sum:
    return roll.plus(trait, name).plus(roller.penalty, "wounds")


def skill_check(play: FudgePlay, id: str, purpose: str, skill: str) -> Sum:
    roller = play.state[id]
    return check(play.roll(id, purpose), roller, roller.sheet.skill(skill), skill)


def survival_check(play: FudgePlay, id: str, roll: Sum) -> Sum:
    """Mettle, to stay conscious or against fatigue."""
    roller = play.state[id]
    if play.state.options.penalize_survival:
        return check(roll, roller, roller.sheet.mettle, "Mettle")
    return roll.plus(roller.sheet.mettle, "Mettle")
