"""Getting up, and getting a weapon in hand. Each costs a turn."""

from events.duel.actions import RecoverWeapon, Stand, SwitchWeapon
from events.duel.events import PostureChanged, WeaponReadied
from rules.common.fighters import find_weapon
from rules.duel.conditions import require_free, still_may
from rules.duel.landing import land_all
from rules.duel.state import Duel
from rules.play import Play
from rules.refusals import NotNow


def stand(play: Play[Duel], action: Stand) -> None:
    actor = play.state[action.actor]
    require_free(play.state, actor)
    if not actor.prone:
        raise NotNow("no_effect", f"{actor.name} is already standing.")
    land_all(play, actor.id)
    if still_may(play, actor.id, "action"):
        play.emit(PostureChanged(combatant=actor.id, prone=False))


def recover_weapon(play: Play[Duel], action: RecoverWeapon) -> None:
    actor = play.state[action.actor]
    require_free(play.state, actor)
    if not actor.dropped:
        raise NotNow("no_effect", f"{actor.name} has dropped no weapon. To wield another, use `switch_weapon`.")
    land_all(play, actor.id)
    if still_may(play, actor.id, "action"):
        play.emit(WeaponReadied(combatant=actor.id, weapon=play.state[actor.id].dropped[-1], recovered=True))


def switch_weapon(play: Play[Duel], action: SwitchWeapon) -> None:
    actor = play.state[action.actor]
    weapon = find_weapon(actor.sheet.weapons, action.weapon).id
    require_free(play.state, actor)
    if weapon == actor.wielding:
        raise NotNow("no_effect", f"{actor.name} already wields `{weapon}`.")
    if weapon in actor.dropped:
        raise NotNow("against_the_rules", f"A dropped weapon cannot be switched to: `recover_weapon` gets `{weapon}`.")
    land_all(play, actor.id)
    if still_may(play, actor.id, "action"):
        play.emit(WeaponReadied(combatant=actor.id, weapon=weapon, recovered=False))
