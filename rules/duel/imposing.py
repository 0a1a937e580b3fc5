"""What an effect may impose on a duelist who does not save."""

from events.duel.events import Disarmed, Disengaged, PostureChanged
from events.duel.moves import DuelEffect
from events.effects import Effect
from rules.common.fighters import end_hold
from rules.duel.landing import lose_hold
from rules.duel.movement import part_from
from rules.duel.state import Duel
from rules.play import Play


def impose(play: Play[Duel], effect: Effect, actor: str | None, id: str) -> None:
    assert isinstance(effect, DuelEffect)
    target = play.state[id]
    if not target.active:
        return
    if "prone" in effect.impose:
        if not target.prone:
            play.emit(PostureChanged(combatant=id, prone=True))
        lose_hold(play, id)
    if "disarmed" in effect.impose and target.wielding:
        play.emit(Disarmed(combatant=id, weapon=target.wielding))
    if "pushed" in effect.impose:
        _push(play, id, actor)


def _push(play: Play[Duel], id: str, actor: str | None) -> None:
    """With no actor, as in a blast, it is out of everyone's range (ruling)."""
    if actor:
        part_from(play, id, actor)
    elif play.state[id].in_range_of:
        play.emit(Disengaged(actor=id))
    for hold in play.state.entanglements:
        if id in (hold.holder, hold.held) and hold.held not in play.state[hold.holder].in_range_of:
            end_hold(play, hold)
