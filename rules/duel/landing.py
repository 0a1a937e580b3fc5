"""What an attack does when nothing stops it."""

from events.common import HoldTaken
from events.duel.events import AttackLanded, AttackLapsed, DamageTaken, Disarmed, FailedDefense, Lapse, PostureChanged
from events.rolls import Sum
from rules.common.durations import count_as_lost
from rules.common.fighters import end_hold, set_status
from rules.common.moves import follow_through, multiplied, with_bonus
from rules.duel.state import Duel, Duelist, Incoming
from rules.play import Play

STRONGEST_HOLD = 20


def land_all(play: Play[Duel], id: str) -> None:
    """With any action but a defense, all that is incoming lands first, in the order made."""
    play.accept()
    for attack in play.state[id].incoming:
        land(play, id, attack, defense="none")
    count_as_lost(play, id)


def land(play: Play[Duel], id: str, attack: Incoming, defense: FailedDefense) -> None:
    target = play.state[id]
    if why := _comes_to_nothing(play.state, target, attack):
        lapse(play, id, attack, why)
        return
    attacker = attack.attacker
    play.emit(AttackLanded(attacker=attacker, defender=id, kind=attack.kind, score=attack.score, defense=defense))
    match attack.kind:
        case "disarm":
            play.emit(Disarmed(combatant=id, weapon=str(target.wielding)))
        case "knockdown":
            play.emit(PostureChanged(combatant=id, prone=True))
            lose_hold(play, id)
        case "restrain":
            lose_hold(play, id)
            score = min(attack.score, STRONGEST_HOLD)
            play.emit(HoldTaken(kind="restraint", holder=attacker, held=id, weapon=None, score=score))
        case "force" if attack.move:
            follow_through(play, attack.move, attacker, id)
        case _:
            hurt(play, id, _damage(attack), by=attacker)
            follow_through(play, attack.move, attacker, id)


def _damage(attack: Incoming) -> Sum:
    damage = Sum.of(attack.damage)
    if move := attack.move:
        damage = with_bonus(multiplied(damage, move), move)
    if attack.bonus:
        damage = damage.with_steps(attack.bonus.steps)
    return damage.at_least(0) if damage.steps else damage


def hurt(play: Play[Duel], id: str, damage: Sum, by: str | None) -> None:
    hp = Sum.of(play.state[id].hp).plus(-damage.total, "").at_least(0)
    play.emit(DamageTaken(combatant=id, by=by, damage=damage.total, hp=hp, working=damage if damage.steps else None))
    if hp.total == 0:
        set_status(play, id, "defeated")


def lapse(play: Play[Duel], id: str, attack: Incoming, why: Lapse) -> None:
    play.emit(AttackLapsed(attacker=attack.attacker, defender=id, kind=attack.kind, why=why))


def lapse_if_down(play: Play[Duel], id: str) -> None:
    """Someone defeated outside their own turn will never answer what was waiting."""
    if not play.state[id].active:
        for attack in play.state[id].incoming:
            lapse(play, id, attack, "target_down")


def lose_hold(play: Play[Duel], holder: str) -> None:
    if hold := play.state.hold_by(holder):
        end_hold(play, hold)


def _comes_to_nothing(state: Duel, target: Duelist, attack: Incoming) -> Lapse | None:
    if not target.active:
        return "target_down"
    if attack.kind == "disarm" and not target.wielding:
        return "no_weapon"
    if attack.kind != "restrain":
        return None
    if state.holds_on(target.id):
        return "already_held"
    holder = state[attack.attacker]
    free = not state.hold_by(holder.id) and not state.holds_on(holder.id)
    return None if free and holder.active and holder.id in target.in_range_of else "no_grip"
