"""The odds of each answer that a combatant could give now."""

from collections.abc import Collection
from typing import NamedTuple

from events.actions import Deed, Pass
from rules.engine import Engine
from rules.odds.forecast import Forecast, check_budget, cost
from rules.odds.throws import TooLarge
from rules.state import S


class Odds(NamedTuple):
    action: Deed
    success: float
    cost: int
    expected_damage: float | None = None
    down: float | None = None
    too_large: bool = False
    """Whether that is why the harm is not given."""


def answers(engine: Engine[S], state: S, id: str) -> list[Deed]:
    """To a prompt; or, on a turn, to what is incoming or to a hold."""
    if state.waiting or id not in state.awaited:
        return []
    if prompt := state.prompt_for(id):
        return [deed.but(prompt=prompt.id) for deed in engine.deeds(state, id)]
    tactics = engine.system.tactics
    threatened = bool(tactics.threats(state, id))
    if not threatened and not state.holds_on(id):
        return []
    return [
        deed
        for deed in engine.system.candidates(state, id)
        if deed.type in tactics.escapes or (threatened and (deed.defends or isinstance(deed, Pass)))
        if engine.allows(state, deed)
    ]


def odds(engine: Engine[S], state: S, deeds: Collection[Deed], veiled: Collection[str] | None = None) -> list[Odds]:
    """For some of one combatant's `answers`. `veiled` is None for a GM; otherwise those whose sheets are secret.

    Raises `TooLarge` if not even the chances of success can be worked out.
    """
    if not deeds:
        return []
    check_budget(state, len(deeds))
    id = next(iter(deeds)).actor

    def forecast(*, with_harm: bool, too_large: bool = False) -> list[Odds]:
        future = Forecast(engine, state, id, with_harm=with_harm)
        found = []
        for deed in deeds:
            success, damage, down, _ = (round(float(part), 12) for part in future.of(deed, veiled))
            each = Odds(deed, success, cost(engine, state, deed), too_large=too_large)
            found.append(each._replace(expected_damage=damage, down=down) if with_harm else each)
        return found

    if veiled and any(foe in veiled for foe in engine.system.tactics.threats(state, id)):
        return forecast(with_harm=False)
    try:
        return forecast(with_harm=True)
    except TooLarge:
        return forecast(with_harm=False, too_large=True)
