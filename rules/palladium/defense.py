"""What all defenses share: when none is allowed, and how a roll is matched against a blow."""

from events.palladium.actions import TakeHit
from events.palladium.outcomes import Defended, Defense, HitTaken
from events.rolls import Sum
from rules.palladium.state import Melee
from rules.play import Play
from rules.refusals import NotNow


def require_first_blow(state: Melee, answer: str) -> None:
    if state.blow.returned:
        detail = f"The return blow of a simultaneous attack cannot be met with `{answer}`: `parry`, or `take_hit`."
        raise NotNow("against_the_rules", detail)


def require_melee_blow(state: Melee, answer: str) -> None:
    if state.blow.kind == "ranged":
        detail = f"A ranged attack cannot be met with `{answer}`: `dodge` it, shoot back, or `take_hit`."
        raise NotNow("against_the_rules", detail)


def needs_20(state: Melee) -> bool:
    """Option `critical_defense`: a natural 20 to strike is met by a natural 20, and by nothing else."""
    return state.blow.natural_20 and state.options.critical_defense == "natural_20"


def defend(play: Play[Melee], defense: Defense, roll: Sum, *, enough: bool, weapon: str | None = None) -> bool:
    """Records a defense, and says whether it stopped the blow. `enough` is the verdict of the defense's own rule."""
    blow, needed_20 = play.state.blow, needs_20(play.state)
    stopped = roll.base == 20 if needed_20 else enough
    play.emit(
        Defended(
            actor=blow.target,
            striker=blow.actor,
            defense=defense,
            weapon=weapon,
            roll=roll,
            against=blow.total,
            needed_20=needed_20,
            natural_20=roll.base == 20,
            stopped=stopped,
        )
    )
    return stopped


def evades(roll: Sum, total: int) -> bool:
    """A parry or a dodge wins a tie, and its natural 20 beats anything."""
    return roll.total >= total or roll.base == 20


def take_hit(play: Play[Melee], action: TakeHit) -> None:
    at_defense = play.state.blow.awaits == "defend"
    play.emit(HitTaken(actor=action.actor, at="defend" if at_defense else "impact", forced=False))
