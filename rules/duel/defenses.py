"""The six defenses. A defense is your turn, and answers all that is incoming."""

from events.duel.actions import Avoid, Block, Counter, EnterBlock, EvasiveBlock, EvasiveStrike
from rules.duel.blows import melee_weapon, strike
from rules.duel.conditions import require_footing, require_free, require_mobile, still_may, still_near
from rules.duel.meeting import meet
from rules.duel.movement import close_with, part_from, require_can_close, require_in_range
from rules.duel.scores import roll_defense
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow


def block(play: Play[Duel], action: Block) -> None:
    require_incoming(play.state[action.actor], action.type)
    meet(play, action.actor, block=roll_defense(play, action.actor, "block"))


def avoid(play: Play[Duel], action: Avoid) -> None:
    actor = play.state[action.actor]
    require_footing(play.state, actor)
    require_incoming(actor, action.type)
    score = roll_defense(play, actor.id, "avoid", halved="to stay" if action.stay else "")
    meet(play, actor.id, avoid=score, moves=not action.stay and actor.cover == "none")


def counter(play: Play[Duel], action: Counter) -> None:
    """The blow needs a block that beat the target's attack, and any lock takes its place."""
    actor, target = play.state[action.actor], play.state[action.target]
    require_free(play.state, actor)
    require_incoming(actor, action.type)
    require_in_range(actor, target)
    if not (attack := actor.melee_from(target.id)):
        raise NotNow(
            "bad_target", f"A counter answers a melee attack, and {target.name} has none waiting on {actor.name}."
        )
    score = roll_defense(play, actor.id, "block", halved="to counter")
    meet(play, actor.id, block=score)
    if score > attack.score and not play.state.locks:
        strike(play, actor.id, melee_weapon(actor, action), (target.id,), halved="to counter")


def enter_block(play: Play[Duel], action: EnterBlock) -> None:
    """The chase closes whatever lands."""
    actor = play.state[action.actor]
    require_can_close(play.state, actor, play.state[action.target])
    require_incoming(actor, action.type)
    close_with(play, actor.id, action.target)
    meet(play, actor.id, block=roll_defense(play, actor.id, "block", halved="to close"))


def evasive_strike(play: Play[Duel], action: EvasiveStrike) -> None:
    """The strike is made whether or not the avoidance worked."""
    actor, target = play.state[action.actor], play.state[action.target]
    require_mobile(play.state, actor)
    require_in_range(actor, target)
    if actor.incoming:
        halved = "to strike" if play.state.options.evasive_avoid == "halved" else ""
        meet(play, actor.id, avoid=roll_defense(play, actor.id, "avoid", halved), moves=True)
    if not still_may(play, actor.id, "action"):
        return
    if actor.melee_from(target.id) or still_near(play, actor.id, (target.id,)):  # Avoiding their blow is no push.
        strike(play, actor.id, melee_weapon(actor, action), (target.id,), halved="to evade")
    if not actor.melee_from(target.id) and still_may(play, actor.id, "move"):
        part_from(play, actor.id, target.id)


def evasive_block(play: Play[Duel], action: EvasiveBlock) -> None:
    actor = play.state[action.actor]
    require_mobile(play.state, actor)
    require_incoming(actor, action.type)
    avoidance = roll_defense(play, actor.id, "avoid", halved="to block")
    meet(play, actor.id, avoid=avoidance, block=roll_defense(play, actor.id, "block", halved="to evade"), moves=True)


def require_incoming(actor: Duelist, defense: str) -> None:
    if not actor.incoming:
        raise NotNow("no_effect", f"`{defense}` answers an incoming attack, and none is waiting on {actor.name}.")
