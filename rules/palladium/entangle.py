"""The entangle: pinning what made a strike, keeping it pinned each round, and getting free."""

from collections.abc import Iterable

from events.common import HoldTaken
from events.palladium.actions import BreakFree, Entangle, KeepEntangle
from events.palladium.outcomes import EscapeTried, HoldRenewed
from events.rolls import Sum
from rules.common.fighters import end_hold
from rules.palladium.attacks import require_attacks, spend_attack
from rules.palladium.defense import defend, evades, require_first_blow, require_melee_blow
from rules.palladium.dodge import dodge_roll
from rules.palladium.state import Fighter, Melee
from rules.play import Play, Question
from rules.refusals import NotNow


def entangle(play: Play[Melee], action: Entangle) -> None:
    """It must be higher than the strike: a tie fails, and a natural 20 is only a number."""
    blow = play.state.blow
    require_entangle(play.state, play.state[action.actor])
    roll = _pay_and_roll(play, action.actor)
    stopped = defend(play, "entangle", roll, enough=roll.total > blow.total)
    if stopped and can_be_held(play.state[blow.actor], blow.weapon):
        _hold(play, action.actor, blow.actor, blow.weapon, roll.total)


def require_entangle(state: Melee, defender: Fighter) -> None:
    require_first_blow(state, "entangle")
    require_melee_blow(state, "entangle")
    if state.hold_by(defender.id):
        detail = f"A holder holds one thing at a time: {defender.name} must first `release`, on a turn."
        raise NotNow("against_the_rules", detail)
    require_attacks(defender, 1, "An entangle")


def can_be_held(fighter: Fighter, weapon: str | None) -> bool:
    """Not someone who is down, nor a weapon that the GM has taken off the sheet (ruling)."""
    return fighter.active and (weapon is None or any(weapon == carried.id for carried in fighter.sheet.weapons))


def ask_upkeep(play: Play[Melee], holders: Iterable[str]) -> None:
    """Makes upkeep the open question. A holder who cannot pay for it, or may not, lets go."""
    questions = []
    for hold in filter(None, map(play.state.hold_by, holders)):
        holder = play.state[hold.holder]
        if holder.attacks_left and not holder.forbidding("keep_entangle"):
            options = ("keep_entangle",) if holder.forbidding("release") else ("keep_entangle", "release")
            questions.append(Question(holder.id, "upkeep", options))
        else:
            end_hold(play, hold)
    play.ask(*questions)


def keep_entangle(play: Play[Melee], action: KeepEntangle) -> None:
    """The new roll becomes the score, however low (ruling)."""
    hold = play.state.hold_by(action.actor)
    assert hold, "an `upkeep` prompt is open only to a holder"
    roll = _pay_and_roll(play, action.actor)
    play.emit(HoldRenewed(actor=action.actor, roll=roll))
    _hold(play, hold.holder, hold.held, hold.weapon, roll.total)


def break_free(play: Play[Melee], action: BreakFree) -> None:
    """A dodge against the score."""
    held = play.state[action.actor]
    hold = next((hold for hold in play.state.holds_on(held.id) if action.holder in (None, hold.holder)), None)
    if hold is None:
        holder = play.state[action.holder].name if action.holder else "anyone"
        raise NotNow("no_effect", f"{held.name} is not held by {holder}, so there is no such hold to break.")
    spend_attack(play, held.id, on_turn=True)
    roll = dodge_roll(play, held)
    freed = evades(roll, hold.score)
    play.emit(
        EscapeTried(
            actor=held.id, holder=hold.holder, roll=roll, against=hold.score, natural_20=roll.base == 20, freed=freed
        )
    )
    if freed:
        end_hold(play, hold)


def _pay_and_roll(play: Play[Melee], id: str) -> Sum:
    spend_attack(play, id)
    return play.roll(id, "entangle").plus(play.state[id].sheet.bonuses.entangle, "skill")


def _hold(play: Play[Melee], holder: str, held: str, weapon: str | None, score: int) -> None:
    play.emit(HoldTaken(kind="entangle", holder=holder, held=held, weapon=weapon, score=score))
