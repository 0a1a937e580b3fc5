"""Palladium's own part in effects, conditions and moves."""

from typing import Any

from events.moves import Use
from events.palladium.outcomes import Healed, Hurt
from events.tracks import full
from rules.common import moves
from rules.extras import Extras, Harm, Stock
from rules.palladium import stock
from rules.palladium.armor import Contact
from rules.palladium.attacks import pay_for_turn, spend_attack
from rules.palladium.damage import tracks_after, update_status
from rules.palladium.losses import losses_from
from rules.palladium.state import Melee
from rules.play import Play


def hurt(play: Play[Melee], id: str, harm: Harm) -> None:
    """Worn armor takes it first, whatever its AR. Natural AR does not count, and nobody rolls with it (ruling)."""
    target = play.state[id]
    contact = Contact(target, harm.mega, armored=harm.armor, on_armor=harm.armor and bool(target.armor_sdc))
    lost = losses_from(contact, play.state.options, harm.damage.total)
    play.emit(Hurt(actor=harm.by, target=id, damage=harm.damage, mega=harm.mega, **tracks_after(target, lost)))
    update_status(play, id)


def heal(play: Play[Melee], id: str, amount: int) -> None:
    """A mega-damage body regains MDC. Any other regains hit points, and then SDC."""
    fighter, left = play.state[id], amount
    tracks: dict[str, Any] = {"hp": fighter.hp, "sdc": fighter.sdc, "mdc": fighter.mdc}
    gains = {f"{track}_gained": 0 for track in tracks}
    for track in ("hp", "sdc") if fighter.mdc is None else ("mdc",):
        gain = gains[f"{track}_gained"] = min(left, max(full(getattr(fighter.sheet, track)) - tracks[track], 0))
        tracks[track] += gain
        left -= gain
    play.emit(Healed(combatant=id, **tracks | gains))
    update_status(play, id)


def use(play: Play[Melee], action: Use) -> None:
    move = moves.usable(play.state, play.state[action.actor].sheet.moves, action)
    pay_for_turn(play, action.actor, move)
    moves.play_move(play, move, action)


EXTRAS = Extras[Play[Melee]](
    hurt=hurt,
    heal=heal,
    mega_damage=True,
    lose_turn=lambda play, id: spend_attack(play, id, on_turn=True),
    moves=lambda sheet: sheet.moves,
    weapons=lambda sheet: sheet.weapons,
    stock=Stock(stock.MOVES, stock.CONDITIONS, stock.SAVES),
)
