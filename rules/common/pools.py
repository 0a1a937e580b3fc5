"""Paying from a sheet's pools, for a move or for an attack with a weapon."""

from collections import Counter
from collections.abc import Iterable

from events.moves import PoolSpent
from rules.extras import Spender
from rules.play import Play
from rules.refusals import NotNow
from rules.state import Combatant, S


def can_pay(payer: Combatant, spender: Spender) -> bool:
    return all(payer.pools.get(pool, 0) >= amount for pool, amount in spender.spends.items())


def require_pools(payer: Combatant, *spenders: Spender | None) -> None:
    for pool, amount in _bill(payer, spenders):
        if (left := payer.pools.get(pool, 0)) < amount:
            what = " with ".join(str(each.id) for each in spenders if each and pool in each.spends)
            raise NotNow("cannot_pay", f"{payer.name}'s {what} spends {amount} {pool}, and they have {left} left.")


def pay(play: Play[S], id: str, *spenders: Spender | None) -> None:
    """Only after `require_pools`."""
    for pool, amount in _bill(play.state[id], spenders):
        play.emit(PoolSpent(combatant=id, pool=pool, spent=amount, left=play.state[id].pools[pool] - amount))


def _bill(payer: Combatant, spenders: Iterable[Spender | None]) -> list[tuple[str, int]]:
    """Sorted, as the order of a map's keys is not hashed."""
    if not payer.pools:  # A sheet spends only pools that it has.
        return []
    return sorted(sum((Counter(each.spends) for each in spenders if each), Counter()).items())
