"""Which of its moves and powers a duelist's bot plays. Each costs the turn, and bots seldom defend."""

from collections.abc import Iterator

from events.duel.actions import Attack, UseForce
from events.duel.moves import DuelEffect
from events.moves import Means
from events.tracks import full
from rules.common.moves import fits
from rules.common.worth import Option, Reckoner, Scales, best_first, edge
from rules.duel.effects import EXTRAS
from rules.duel.scores import UNARMED
from rules.duel.state import Duel, Duelist

USUAL_DIE, USUAL_FIST = 10.5, 5.5


def _turns_lost(target: Duelist, effect: DuelEffect) -> float:
    """A weapon takes a turn to pick up, and a blow after closing again is half a blow."""
    return ("disarmed" in effect.impose and not target.disarmed) + ("pushed" in effect.impose) / 2


SCALES = Scales(EXTRAS, lambda duelist: (duelist.hp, full(duelist.sheet.hp)), 0.05, turns_lost=_turns_lost)


def with_moves(state: Duel, actor: Duelist, foe: Duelist) -> list[Option]:
    """Best first, each with how much better it is than the plain attack that it could make on `foe`."""
    weapon, sheet, free = actor.weapon, actor.sheet, not state.holds_on(actor.id)
    score = USUAL_DIE + sheet.modifiers.attack + edge(actor, "attack")
    fist = USUAL_FIST * min(max(score + UNARMED * (not sheet.martial_arts) + 9.5, 0) / 20, 1)
    blows: dict[Means, float] = {"unarmed": fist}
    if weapon:
        blows["ranged" if weapon.shoots else "melee"] = max(score + weapon.attack, 0)
    ordinary = [*blows.values()][-1]
    reaches = "ranged" in blows or foe.id in actor.in_range_of
    reckoner = Reckoner(SCALES, state, actor, ordinary)

    def options() -> Iterator[Option]:
        for move in sheet.moves:
            for means, dice in blows.items():
                if move.attack and fits(move, means):
                    blow = reckoner.blow(move, foe, dice + move.attack.modifier * (means != "unarmed"), 0)
                    yield blow, Attack(actor=actor.id, target=foe.id, move=move.id, unarmed=means == "unarmed")
        for worth, move, use in reckoner.uses(sheet.moves):
            yield worth, UseForce(actor=actor.id, target=use.targets[0], move=move.id) if move.force else use
        if sheet.force_user:
            yield USUAL_DIE + sheet.modifiers.force + edge(actor, "force"), UseForce(actor=actor.id, target=foe.id)

    plain = free * (ordinary if reaches else ordinary / 2)
    return best_first((worth - plain, deed) for worth, deed in options() if worth > 0)
