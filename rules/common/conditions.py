"""Gaining a condition, and the GM's ending it. `gate` refuses what it forbids, and `durations` counts it down."""

from events.conditions import DEFENSES, ActiveCondition, Condition, ConditionBegan, ConditionEnded, EndCondition
from events.names import folded
from rules.play import Play
from rules.refusals import Malformed, NotNow
from rules.state import Combatant, S
from rules.words import listed

MAX_CONDITIONS = 50


def begin(play: Play[S], id: str, condition: Condition) -> None:
    """The round in which it begins is the first of its `rounds`, and set-up counts as round 1."""
    state = play.state
    active = ActiveCondition(
        bearer=id,
        name=condition.name,
        secret=condition.secret,
        modifiers=condition.modifiers,
        forbids=condition.forbids,
        each_round=condition.each_round,
        last_round=condition.rounds and max(state.round, 1) + condition.rounds - 1,
        turns_left=condition.turns,
        mid_turn=condition.turns is not None and state.turn == id,
    )
    play.emit(ConditionBegan(combatant=id, name=active.name, secret=active.secret, condition=active))


def end(play: Play[S], condition: ActiveCondition, *, expired: bool) -> None:
    play.emit(ConditionEnded(combatant=condition.bearer, name=condition.name, secret=condition.secret, expired=expired))


def end_condition(play: Play[S], action: EndCondition) -> None:
    bearer = play.state[action.actor]
    if not (condition := _named(bearer, action.name)):
        theirs = listed([repr(each.name) for each in bearer.conditions]) or "none"
        raise NotNow("no_effect", f"{bearer.name} has no condition called {action.name!r}. They have {theirs}.")
    end(play, condition, expired=False)


def require_room(bearer: Combatant, condition: Condition) -> None:
    if len(bearer.conditions) >= MAX_CONDITIONS and not _named(bearer, condition.name):
        detail = f"A combatant bears at most {MAX_CONDITIONS} conditions: end one of {bearer.name}'s first."
        raise Malformed("limit_exceeded", detail)


def may_defend(defender: Combatant, defense: str) -> bool:
    return not defender.forbidding(DEFENSES, defense)


def _named(bearer: Combatant, name: str) -> ActiveCondition | None:
    return next((each for each in bearer.conditions if folded(each.name) == folded(name)), None)
