"""Fudge, for odds, bots and the clock. `docs/odds.md` says in words how the bots play."""

from collections.abc import Iterator

from events.actions import Deed, Pass
from events.fudge import actions as a
from events.fudge.events import Defended, Spent
from events.fudge.sheet import Weapon
from rules.common.pools import can_pay
from rules.common.turns import following
from rules.common.worth import edge
from rules.fudge.attack import BARE_HANDS
from rules.fudge.bot_moves import with_moves
from rules.fudge.defense import parrying_weapons
from rules.fudge.state import FudgeCombatant, FudgeState
from rules.tactics import Tactics


def _spare_seconds(state: FudgeState, id: str) -> int:
    """Seconds do not carry over, so all are spare but the one for an attack that is still to come."""
    still_to_come, _ = following(state, state.turn)
    return max(state[id].seconds_left - (id in still_to_come), 0)


def _bot(state: FudgeState, id: str) -> Iterator[Deed]:
    return _defend(state[id]) if state.attack else _take_turn(state, state[id])


def _defend(actor: FudgeCombatant) -> Iterator[Deed]:
    id, skill = actor.id, actor.sheet.skill
    defenses: list[tuple[int, Deed]] = [
        *((skill(weapon.skill_name), a.Parry(actor=id, weapon=weapon.id)) for weapon in parrying_weapons(actor)),
        (skill("shield"), a.Block(actor=id)),
        (skill("dodge"), a.Dodge(actor=id)),
    ]
    yield from (defense for _, defense in sorted(defenses, key=lambda pair: -pair[0] - edge(actor, pair[1].type)))
    yield a.TakeHit(actor=id)


def _take_turn(state: FudgeState, actor: FudgeCombatant) -> Iterator[Deed]:
    foes = [other for other in state.standing if other.side != actor.side]
    if foes and ("attack" not in actor.done or actor.sheet.moves):
        yield from _fight(state, actor, min(foes, key=lambda foe: foe.body))
    if "heal" not in actor.done:
        friends = (other for other in state.combatants.values() if other.side == actor.side)
        yield from (a.Heal(actor=actor.id, target=friend.id) for friend in friends if friend.bleeding)
    yield Pass(actor=actor.id)


def _fight(state: FudgeState, actor: FudgeCombatant, foe: FudgeCombatant) -> Iterator[Deed]:
    weapons = [weapon for weapon in actor.sheet.weapons if not weapon.spends or can_pay(actor, weapon)]
    best = max((*weapons, BARE_HANDS), key=lambda weapon: _worth(actor, weapon))
    special = with_moves(state, actor, foe, best) if actor.sheet.moves else ()
    if "attack" not in actor.done and not best.ready:
        yield a.Draw(actor=actor.id, weapon=best.id)
    yield from (deed for worth, deed in special if worth > 0)
    yield a.Attack(actor=actor.id, target=foe.id, weapon=None if best is BARE_HANDS else best.id)
    yield from (deed for _, deed in special)


def _worth(actor: FudgeCombatant, weapon: Weapon) -> tuple[int, bool]:
    """A level of skill counts twice, since it helps both to hit and to hurt."""
    return 2 * actor.sheet.skill(weapon.skill_name) + weapon.damage, weapon.ready


TACTICS = Tactics[FudgeState](
    threats=lambda state, id: [state.attack.actor] if state.attack and state.attack.target == id else [],
    verdict=lambda state, answer, events: any(isinstance(event, Defended) and event.stopped for event in events),
    unit="second",
    cost=lambda event: event.seconds if isinstance(event, Spent) else 0,
    spare=_spare_seconds,
    bot=_bot,
)
