"""A defense against each incoming attack: which are stopped, which lock, and which land."""

from events.duel.events import AttackStopped, LockFormed, Stop
from rules.duel.landing import land
from rules.duel.movement import part_from
from rules.duel.state import Duel, Duelist, Incoming
from rules.play import Play


def meet(
    play: Play[Duel],
    id: str,
    *,
    block: int | None = None,
    avoid: int | None = None,
    force: int | None = None,
    moves: bool = False,
) -> None:
    """The defense meets every attack at one moment, so nothing that lands changes what it stops or whom it leaves."""
    defender = play.state[id]
    unstopped = []
    for attack in defender.incoming:
        if not (how := _stops(defender, attack, block, avoid, force)):
            unstopped.append(attack)
            continue
        play.emit(AttackStopped(attacker=attack.attacker, defender=id, kind=attack.kind, score=attack.score, how=how))
        if moves and how == "avoided" and attack.in_melee:
            part_from(play, id, attack.attacker)
    for attack in unstopped:
        if attack.score == (force if attack.kind == "force" else block if attack.in_melee else None):
            play.emit(LockFormed(attacker=attack.attacker, defender=id, kind=attack.kind, score=attack.score))
        else:
            land(play, id, attack, "useless" if max(block or 0, avoid or 0) > attack.score else "too_low")


def _stops(defender: Duelist, attack: Incoming, block: int | None, avoid: int | None, force: int | None) -> Stop | None:
    if force is not None and force > attack.score:
        return "blocked"
    if attack.kind == "force":
        return None
    if avoid is not None and avoid > attack.score and attack.avoidable:
        return "avoided"
    if block is not None and block > attack.score and _can_block(defender, attack):
        return "blocked"
    if attack.is_maneuver and not attack.twenty:
        return "resisted"
    return None


def _can_block(defender: Duelist, attack: Incoming) -> bool:
    if attack.in_melee:
        return True
    weapon = defender.weapon
    return attack.blockable and (defender.sheet.shield or bool(weapon and weapon.deflects))
