"""What odds, bots and the clock must know of a system. None of it decides anything: the deciders do that."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from events.actions import Deed
from events.common import Event
from rules.play import Play
from rules.state import S


@dataclass(frozen=True, kw_only=True)
class Tactics(Generic[S]):
    """The defaults suit a system in which nobody answers an attack, and a bot takes the first candidate."""

    # Answering an attack
    threats: Callable[[S, str], Collection[str]] = lambda state, id: ()
    """Who is behind whatever is coming at a combatant. Empty when nothing is."""
    escapes: tuple[str, ...] = ()
    """The types of action that try to get out of a hold."""
    verdict: Callable[[S, Deed, Sequence[Event]], bool | None] = lambda state, answer, events: None
    """Whether an answer worked, from the events that followed this state. None if they do not yet say."""
    offense: tuple[str, ...] = ()
    """The purposes of a defender's own rolls that cannot change what happens to them."""
    suppose: Callable[[Play[S], str, Collection[str]], None] = lambda play, id, veiled: None
    """In the fight as a player knows it, fills in what they must guess of what is coming. It may roll for that."""

    # Paying for an answer
    unit: str = "turn"
    """What answers are paid for in."""
    cost: Callable[[Event], int] = lambda event: 0
    spare: Callable[[S, str], int] = lambda state, id: 0
    """How much a combatant can spend on a defense, and be none the worse for it."""

    bot: Callable[[S, str], Iterable[Deed]] = lambda state, id: ()
    """What a bot would like to do, best first. It does the first that the rules allow, or else a candidate."""
