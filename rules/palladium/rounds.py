"""A round: initiative, upkeep, then down the order, one action each, until no attacks are left."""

from events.actions import NextRound
from events.common import RoundOpened, TurnPassed
from events.palladium.outcomes import TurnSkipped
from rules.common.durations import end_round, end_turn
from rules.common.turns import following, give_turn, require_round_over, roll_initiative
from rules.palladium.attacks import refill
from rules.palladium.blows import settle_blows
from rules.palladium.entangle import ask_upkeep
from rules.palladium.paired_weapons import regain_guard
from rules.palladium.state import Fighter, Melee
from rules.play import Play


def next_round(play: Play[Melee], action: NextRound) -> None:
    require_round_over(play.state, action)
    end_turn(play, play.state.turn)
    give_turn(play, None)
    end_round(play)
    open_round(play)


def open_round(play: Play[Melee]) -> None:
    """Those who are down get their attacks too, so that they can act if they are revived (ruling)."""
    play.emit(RoundOpened(round=play.state.round + 1))
    if play.state.round == 1 or play.state.options.initiative == "each_round":
        roll_initiative(play, lambda id, roll: roll.plus(play.state[id].sheet.bonuses.initiative, "skill"))
    for fighter in play.state.combatants.values():
        if fighter.status != "left":
            refill(play, fighter)
            regain_guard(play, fighter.id)
    ask_upkeep(play, play.state.order)


def settle(play: Play[Melee]) -> None:
    if question := settle_blows(play):
        play.ask(question)
        return
    if play.state.prompts:
        ask_upkeep(play, [prompt.combatant for prompt in play.state.prompts if prompt.kind == "upkeep"])
    if not play.state.prompts:
        _pass_the_turn(play)


def _pass_the_turn(play: Play[Melee]) -> None:
    state = play.state
    if state.turn and not state.turn_spent and state[state.turn].can_act:
        return
    end_turn(play, state.turn)
    later, earlier = following(state, state.turn)
    to = _first_not_skipped(play, [state[id] for id in (*later, *earlier) if state[id].can_act])
    if to or state.turn:  # Even to the same fighter: it is a new turn.
        play.emit(TurnPassed(to=to))
    if to:
        regain_guard(play, to)


def _first_not_skipped(play: Play[Melee], able: list[Fighter]) -> str | None:
    """The turn goes round the table until it comes to someone who has not given it up for a dodge."""
    if not able:
        return None
    first = min(able, key=lambda fighter: fighter.turns_to_skip)
    passed_over = able.index(first)
    for place, fighter in enumerate(able):
        if skipped := first.turns_to_skip + (place < passed_over):
            play.emit(TurnSkipped(combatant=fighter.id, turns_to_skip=fighter.turns_to_skip - skipped))
            end_turn(play, fighter.id, skipped)
    return first.id
