"""Attacks are the money of a round: each turn costs one, and so do most defenses."""

from events.actions import Pass
from events.common import Passed
from events.moves import SpecialMove
from events.palladium.actions import Other
from events.palladium.outcomes import Acted, AttackSpent, AttacksRefilled
from rules.palladium.state import Fighter, Melee
from rules.play import Play
from rules.refusals import NotNow


def require_attacks(fighter: Fighter, cost: int, what: str) -> None:
    if fighter.attacks_left < cost:
        price = "an attack" if cost == 1 else f"{cost} attacks"
        raise NotNow("cannot_pay", f"{what} costs {price}, and {fighter.name} has {fighter.attacks_left} left.")


def spend_attack(play: Play[Melee], id: str, *, on_turn: bool = False) -> None:
    play.emit(AttackSpent(combatant=id, attacks_left=play.state[id].attacks_left - 1, on_turn=on_turn))


def pay_for_turn(play: Play[Melee], id: str, move: SpecialMove | None) -> None:
    """One attack, or the move's cost."""
    if move:
        require_attacks(play.state[id], move.cost, f"The move {move.id!r}")
    play.emit(
        AttackSpent(combatant=id, attacks_left=play.state[id].attacks_left - (move.cost if move else 1), on_turn=True)
    )


def refill(play: Play[Melee], fighter: Fighter) -> None:
    attacks = max(0, fighter.sheet.attacks_per_round - fighter.attacks_borrowed)
    skips = fighter.attacks_borrowed if play.state.options.dodge_loses_turn else 0
    if attacks != fighter.attacks_left or fighter.attacks_borrowed or fighter.turns_to_skip:
        play.emit(AttacksRefilled(combatant=fighter.id, attacks_left=attacks, turns_to_skip=skips))


def pass_turn(play: Play[Melee], action: Pass) -> None:
    spend_attack(play, action.actor, on_turn=True)
    play.emit(Passed(actor=action.actor))


def other(play: Play[Melee], action: Other) -> None:
    spend_attack(play, action.actor, on_turn=True)
    play.emit(Acted(actor=action.actor))
