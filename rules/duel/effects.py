"""The duel's own part in effects, conditions and moves."""

from collections.abc import Iterator

from events.duel.events import Healed
from events.duel.moves import DuelApplyEffect
from events.effects import Effect
from events.moves import Use
from events.rolls import Sum
from events.tracks import full
from rules.common import moves
from rules.common.fighters import set_status
from rules.duel import landing, stock
from rules.duel.conditions import require_free, still_may
from rules.duel.imposing import impose
from rules.duel.state import Duel
from rules.duel.turns import lose_turn
from rules.extras import Extras, Harm, Stock
from rules.play import Play
from rules.refusals import NotNow


def hurt(play: Play[Duel], id: str, harm: Harm) -> None:
    landing.hurt(play, id, harm.damage, by=harm.by)
    if id != play.state.turn:  # On their own turn, each attack that waits is being settled already.
        landing.lapse_if_down(play, id)


def heal(play: Play[Duel], id: str, amount: int) -> None:
    duelist = play.state[id]
    hp = Sum.of(duelist.hp).plus(amount, "").at_most(max(duelist.hp, full(duelist.sheet.hp)))
    play.emit(Healed(combatant=id, hp=hp))
    set_status(play, id, "active" if hp.total else "defeated")


def use(play: Play[Duel], action: Use) -> None:
    """It reaches any range, past any cover, and acts at once (ruling)."""
    actor = play.state[action.actor]
    move = moves.usable(play.state, actor.sheet.moves, action)
    if move.force:
        raise NotNow("against_the_rules", f"The move {move.id!r} is a power of the Force: play it with `use_force`.")
    require_free(play.state, actor)
    landing.land_all(play, actor.id)
    if still_may(play, actor.id, "action"):
        moves.play_move(play, move, action)


def in_the_air(state: Duel, id: str) -> Iterator[Effect]:
    """Only what waits on whoever has the turn can land now."""
    for attack in state[state.turn].incoming if state.turn else ():
        if attack.attacker == id and attack.move and attack.move.effect:
            yield attack.move.effect


EXTRAS = Extras[Play[Duel]](
    hurt=hurt,
    heal=heal,
    effect=DuelApplyEffect,
    after_effect=impose,
    in_the_air=in_the_air,
    lose_turn=lose_turn,
    moves=lambda sheet: sheet.moves,
    weapons=lambda sheet: sheet.weapons,
    stock=Stock(stock.MOVES, stock.CONDITIONS),
)
