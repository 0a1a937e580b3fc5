"""What being held, prone or in cover forbids: refused when declared, and lost when it comes about mid-action."""

from events.conditions import TURNS
from events.duel.events import ActionLost, Hindrance, Part
from events.duel.sheet import DuelWeapon
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow


def require_free(state: Duel, actor: Duelist) -> None:
    if state.holds_on(actor.id):
        raise NotNow(
            "against_the_rules",
            f"{actor.name} is restrained, and the held may only `block`, `escape`, `pass` or use the Force.",
        )


def require_footing(state: Duel, actor: Duelist) -> None:
    require_free(state, actor)
    if actor.prone:
        raise NotNow(
            "against_the_rules",
            f"{actor.name} is prone, and the prone cannot avoid, step, enter, evade or take cover: `stand` first.",
        )


def require_mobile(state: Duel, actor: Duelist) -> None:
    require_footing(state, actor)
    if actor.cover != "none":
        raise NotNow(
            "against_the_rules", f"{actor.name} is in cover, where nobody steps, enters or evades: `leave_cover` first."
        )


def still_may(play: Play[Duel], id: str, part: Part, weapon: DuelWeapon | None = None) -> bool:
    """Whether what has just landed leaves the actor this part of their action. If not, it is lost."""
    why = _hindrance(play.state, play.state[id], part, weapon)
    if why:
        play.emit(ActionLost(actor=id, part=part, why=why))
    return not why


def still_near(play: Play[Duel], id: str, targets: tuple[str, ...]) -> tuple[str, ...]:
    """The targets from whom what has just landed has not pushed the actor. With none left, the attack is lost."""
    near = tuple(target for target in targets if target in play.state[id].in_range_of)
    if not near:
        play.emit(ActionLost(actor=id, part="attack", why="pushed"))
    return near


def still_standing(play: Play[Duel], id: str) -> bool:
    """The same, for the actions that even the held may take."""
    return (play.state[id].active and not play.state[id].forbidding(TURNS)) or still_may(play, id, "action")


def _hindrance(state: Duel, actor: Duelist, part: Part, weapon: DuelWeapon | None) -> Hindrance | None:
    if not actor.active:
        return "defeated"
    if actor.forbidding(TURNS):
        return "hindered"
    if state.holds_on(actor.id):
        return "held"
    if part == "move" and actor.prone:
        return "prone"
    if weapon and actor.wielding != weapon.id:
        return "disarmed"
    return None
