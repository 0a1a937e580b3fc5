"""The course of a blow: the defense, armor, rolling with it, and damage."""

from collections.abc import Iterator

from events.palladium.outcomes import BlowLapsed, Bounced, HitTaken
from rules.common.conditions import may_defend
from rules.common.gate import OUT_OF_REACH
from rules.common.moves import follow_through
from rules.palladium.armor import bouncing_ar
from rules.palladium.damage import land
from rules.palladium.dodge import require_auto_dodge, require_dodge
from rules.palladium.entangle import require_entangle
from rules.palladium.impact import can_roll_with_it
from rules.palladium.parry import require_parry
from rules.palladium.simultaneous import require_simultaneous
from rules.palladium.state import Melee
from rules.play import Play, Question
from rules.refusals import NotNow

# A defense is offered exactly when its own rule would not refuse it.
_DEFENSES = {
    "parry": require_parry,
    "auto_dodge": require_auto_dodge,
    "dodge": require_dodge,
    "entangle": require_entangle,
    "simultaneous": require_simultaneous,
}


def settle_blows(play: Play[Melee]) -> Question | None:
    """Takes the blows in the air as far as they go, and returns the question that stops them."""
    while play.state.blows:
        if question := _step(play):
            return question
    return None


def _step(play: Play[Melee]) -> Question | None:
    """A blow outlives its striker's going down (ruling), but not their leaving."""
    state, blow = play.state, play.state.blow
    if state[blow.actor].status == "left" or state[blow.target].status in OUT_OF_REACH:
        play.emit(BlowLapsed(target=blow.target))
    elif blow.awaits == "defend":
        if defenses := tuple(_defenses(state)):
            return Question(blow.target, "defend", (*defenses, "take_hit"))
        play.emit(HitTaken(actor=blow.target, at="defend", forced=True))
    elif (natural_ar := bouncing_ar(state)) is not None:
        play.emit(Bounced(target=blow.target, natural_ar=natural_ar))
        follow_through(play, blow.move, blow.actor, blow.target)
    elif can_roll_with_it(state):
        return Question(blow.target, "impact", ("roll_with_punch", "take_hit"))
    else:
        land(play)
        follow_through(play, blow.move, blow.actor, blow.target)
    return None


def _defenses(state: Melee) -> Iterator[str]:
    defender = state[state.blow.target]
    if not defender.active:
        return
    for defense, require in _DEFENSES.items():
        if defender.conditions and not may_defend(defender, defense):
            continue
        try:
            require(state, defender)
        except NotNow:
            continue
        yield defense
