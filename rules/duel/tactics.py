"""The duel, for odds, bots and the clock. `docs/odds.md` says in words how the bots play."""

from collections.abc import Collection, Iterator, Sequence

from events.actions import Deed, Pass
from events.common import Event
from events.duel import actions as a
from events.duel import events as e
from rules.common.pools import can_pay
from rules.common.worth import Option, edge
from rules.duel.bot_moves import with_moves
from rules.duel.state import Duel, Duelist, Incoming
from rules.play import Play
from rules.tactics import Tactics

HARDEST_FIST = 10


def _threats(state: Duel, id: str) -> list[str]:
    if state.locks:
        pairs = [(lock.attacker, lock.defender) for lock in state.locks]
        return [foe for pair in pairs if id in pair for foe in pair if foe != id]
    return [attack.attacker for attack in state[id].incoming]


def _verdict(state: Duel, answer: Deed, events: Sequence[Event]) -> bool | None:
    """A lock has not stopped an attack, and is itself a success only for whoever wins it."""
    if isinstance(answer, a.RollLock):
        return next((event.winner == answer.actor for event in events if isinstance(event, e.LockEnded)), None)
    if isinstance(answer, a.Escape):
        return any(isinstance(event, e.EscapeTried) and event.escaped for event in events)
    return sum(isinstance(event, e.AttackStopped) for event in events) == len(state[answer.actor].incoming)


def _suppose(play: Play[Duel], id: str, veiled: Collection[str]) -> None:
    """A fist's damage is still to be rolled, and a veiled foe's attack is an ordinary one with that score."""

    def guessed(attack: Incoming) -> Incoming:
        if attack.attacker in veiled:
            twenty = attack.score >= 20 and play.state.options.maneuver_needs != "natural"
            attack = attack.but(twenty=twenty, blockable=True, avoidable=True)
        if attack.unarmed:
            return attack.but(damage=play.plain_roll(attack.attacker, "damage").total)
        return attack.but(damage=0 if attack.is_maneuver else attack.score)

    if not play.state.locks:
        play.state = play.state.changing(id, incoming=tuple(map(guessed, play.state[id].incoming)))


def _bot(state: Duel, id: str) -> Iterator[Deed]:
    """A defense takes the place of an attack, which is worth more unless life depends on it."""
    actor = state[id]
    if state.locks:
        yield a.RollLock(actor=id)
        return
    if sum(map(_worst, actor.incoming)) >= actor.hp:
        yield from _defend(actor)
    special = _special(state, actor) if actor.sheet.moves or actor.sheet.force_user else ()
    yield from (deed for worth, deed in special if worth > 0)
    if state.holds_on(id):
        yield a.Escape(actor=id)
    if actor.disarmed:
        yield a.RecoverWeapon(actor=id)
    if actor.pools and actor.weapon and not can_pay(actor, actor.weapon):
        yield from (a.SwitchWeapon(actor=id, weapon=each.id) for each in actor.sheet.weapons if can_pay(actor, each))
    yield from _attack(state, actor)
    yield from (deed for _, deed in special)
    yield from (a.Stand(actor=id), a.LeaveCover(actor=id), Pass(actor=id))


def _worst(attack: Incoming) -> int:
    """In live play a bot is not shown the damage, and goes by the score."""
    dice = HARDEST_FIST if attack.unarmed else attack.damage or attack.score * (not attack.is_maneuver)
    if not (move := attack.move):
        return dice
    blow = dice * move.attack.damage_times + move.attack.damage_bonus if move.attack else 0
    formula = move.effect.formula if move.effect and move.effect.heal is None else None
    return blow + (formula.value([die[-1] for die in formula.dice]) if formula else 0)


def _defend(actor: Duelist) -> list[Deed]:
    weapon, modifiers = actor.weapon, actor.sheet.modifiers
    blocks_shots = actor.sheet.shield or bool(weapon and weapon.deflects)
    blocks = all(attack.in_melee or (blocks_shots and attack.blockable) for attack in actor.incoming)
    avoids = all(attack.avoidable for attack in actor.incoming)
    no_force = all(attack.kind != "force" for attack in actor.incoming)
    defenses: list[tuple[bool, int, Deed]] = [
        (
            no_force and blocks,
            modifiers.block + (weapon.block if weapon else 0) + edge(actor, "block"),
            a.Block(actor=actor.id),
        ),
        (no_force and avoids, modifiers.avoid + edge(actor, "avoid"), a.Avoid(actor=actor.id)),
    ]
    if actor.sheet.force_user:
        defenses.append((True, modifiers.force + edge(actor, "force"), a.ForceBlock(actor=actor.id)))
    elif all(attack.kind == "force" for attack in actor.incoming):
        return []
    return [deed for *_, deed in sorted(defenses, key=lambda each: each[:2], reverse=True)]


def _special(state: Duel, actor: Duelist) -> list[Option]:
    foes = [other for other in state.standing if other.side != actor.side]
    return (
        with_moves(state, actor, min(foes, key=lambda foe: (foe.id not in actor.in_range_of, foe.hp))) if foes else []
    )


def _attack(state: Duel, actor: Duelist) -> Iterator[Deed]:
    foes = sorted((other for other in state.standing if other.side != actor.side), key=lambda foe: foe.hp)
    shoots = bool(actor.weapon and actor.weapon.shoots)
    near = [foe for foe in foes if foe.id in actor.in_range_of]
    yield from (a.Attack(actor=actor.id, target=foe.id) for foe in (foes if shoots else near))
    yield from (a.Attack(actor=actor.id, target=foe.id, unarmed=True) for foe in near)
    yield from (a.EnterStrike(actor=actor.id, target=foe.id) for foe in foes[:1])


TACTICS = Tactics[Duel](
    threats=_threats,
    escapes=("escape",),
    verdict=_verdict,
    offense=("attack", "damage"),
    suppose=_suppose,
    unit="turn",
    cost=lambda event: int(isinstance(event, e.TurnSpent)),
    spare=lambda state, id: 1,  # The turn goes, whatever is done with it.
    bot=_bot,
)
