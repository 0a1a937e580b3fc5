"""Damage: the dice and bonuses, doubled on a critical, then halved. `losses` says what it takes."""

from events.actions import Action
from events.formula import Formula, parse
from events.model import Json
from events.palladium.actions import Fall, Simultaneous, Strike
from events.palladium.outcomes import Damaged
from events.rolls import Sum
from rules.common.fighters import set_status
from rules.common.moves import multiplied, with_bonus
from rules.palladium.attributes import ps_bonus
from rules.palladium.losses import Losses, losses
from rules.palladium.state import Blow, Fighter, Melee
from rules.palladium.weapons import arm
from rules.play import Play


def land(play: Play[Melee]) -> None:
    blow = play.state.blow
    target, damage = play.state[blow.target], _roll_damage(play, blow)
    tracks = tracks_after(target, losses(play.state, damage.total))
    fall = blow.kind == "fall"
    play.emit(Damaged(actor=blow.actor, target=target.id, fall=fall, damage=damage, mega=blow.mega, **tracks))
    update_status(play, target.id)


def tracks_after(target: Fighter, lost: Losses) -> Json:
    """As a `Loss` has them."""
    return {
        "scaled": lost.scaled,
        "armor_lost": lost.armor_sdc,
        "sdc_lost": lost.sdc,
        "hp_lost": lost.hp,
        "armor_mdc_lost": lost.armor_mdc,
        "mdc_lost": lost.mdc,
        "armor_sdc": _less(target.armor_sdc, lost.armor_sdc),
        "sdc": target.sdc - lost.sdc,
        "hp": _less(target.hp, lost.hp),
        "armor_mdc": _less(target.armor_mdc, lost.armor_mdc),
        "mdc": _less(target.mdc, lost.mdc),
    }


def _less(track: int | None, lost: int) -> int | None:
    return None if track is None else track - lost


def update_status(play: Play[Melee], id: str) -> None:
    """A coma at 0 hit points or MDC, and death at minus PE (ruling)."""
    fighter = play.state[id]
    set_status(play, id, "active" if fighter.life > 0 else "coma" if fighter.life > -fighter.sheet.pe else "dead")


def damage_formula(state: Melee, action: Action, combatant: str, purpose: str) -> Formula | None:
    """The dice of the blow that this action starts for a combatant, or of the one that they have in the air."""
    first = second = None
    if isinstance(action, Strike | Simultaneous) and action.actor == combatant:
        first = arm(state[combatant], action.weapon).damage
        second = action.second_weapon and arm(state[combatant], action.second_weapon).damage
    elif isinstance(action, Fall) and action.actor == combatant:
        first = action.damage
    elif blow := next((blow for blow in state.blows if blow.actor == combatant), None):
        first, second = blow.damage, blow.second_damage
    text = {"damage": first, "second_damage": second}.get(purpose)
    return parse(text) if text else None


def _roll_damage(play: Play[Melee], blow: Blow) -> Sum:
    """Bonuses add once for two weapons (ruling). Option `critical_doubles` says if they double."""
    damage = play.plain_roll(blow.actor, "damage", parse(blow.damage), blow.kept)
    if blow.second_damage:
        second = play.plain_roll(blow.actor, "second_damage", parse(blow.second_damage), blow.second_kept)
        second = play.state[blow.actor].modified(second, "second_damage")
        damage = damage.plus(second.base, "second weapon").with_steps(second.steps)
    damage = multiplied(damage, blow.move)
    doubles = play.state.options.critical_doubles if blow.critical else None
    if doubles == "dice":
        damage = damage.times(2, "critical")
    if blow.takes_bonuses:
        sheet = play.state[blow.actor].sheet
        damage = damage.plus(ps_bonus(sheet), "PS").plus(sheet.bonuses.damage, "skill")
    if blow.kind != "fall":
        damage = play.state[blow.actor].modified(with_bonus(damage, blow.move), "damage")
    damage = damage.at_least(0)
    if doubles == "total":
        damage = damage.times(2, "critical")
    return damage.halved() if blow.halved else damage
