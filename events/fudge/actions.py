"""What a Fudge combatant may declare."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from events.actions import Deed, example
from events.fudge.ladder import Ladder
from events.model import Positive
from events.moves import MoveName
from events.secrecy import Many, Of, Public, Who
from events.sheets import MAX_COMBATANTS, WeaponId

Range = Literal["point_blank", "short", "medium", "long", "extreme"]
Intention = Literal["shake_confidence", "damage_reputation", "goad", "score_points"]
Knowledge = Annotated[int, Field(ge=0, le=3, strict=True)]


def _each_once(ids: tuple[str, ...]) -> tuple[str, ...]:
    if twice := next((id for id in ids if ids.count(id) > 1), None):
        raise ValueError(f"{twice!r} is named twice: name each combatant once.")
    return ids


Several = Annotated[Many, Field(max_length=MAX_COMBATANTS), AfterValidator(_each_once)]


class Move(Deed):
    """Walk or run: a second for each 5 yards, or part of them."""

    model_config = example(type="move", actor="kara", yards=15)
    type: Public[Literal["move"]] = "move"
    yards: Public[Positive]


class Draw(Deed):
    """Make a weapon ready, for a second."""

    model_config = example(type="draw", actor="kara", weapon="sword")
    type: Public[Literal["draw"]] = "draw"
    weapon: Annotated[WeaponId, Of("actor")]


class Attack(Deed):
    """Attack, for a second, once a round. Rolls `attack`."""

    model_config = example(type="attack", actor="kara", target="ogre", weapon="sword", rolls={"attack": "+0-+"})
    gm_judges = (*Deed.gm_judges, "difficulty")
    type: Public[Literal["attack"]] = "attack"
    target: Who
    weapon: Annotated[WeaponId | None, Of("actor")] = None
    """A ready weapon. Without one, the attack is brawling."""
    range: Public[Range | None] = None
    """For a ranged weapon. Medium, unless given."""
    difficulty: Public[Ladder | None] = None
    """For a ranged weapon, in place of the one that `range` sets."""
    move: MoveName = None
    """One of the sheet's moves that is a way of attacking."""


class Heal(Deed):
    """Try to stop someone's bleeding, or your own, for a second, once a round. Rolls `healing`."""

    model_config = example(type="heal", actor="kara", target="tam")
    type: Public[Literal["heal"]] = "heal"
    target: Who


class Repartee(Deed):
    """Attack with words, for a second, once a round. Rolls `repartee`."""

    model_config = example(type="repartee", actor="kara", target="ogre", intention="goad", knowledge=2)
    gm_judges = (*Deed.gm_judges, "knowledge", "armor")
    type: Public[Literal["repartee"]] = "repartee"
    target: Who
    intention: Public[Intention]
    knowledge: Annotated[Knowledge, Of("actor")] = 0
    """What the attacker knows about the target. It adds to the damage."""
    armor: Annotated[Knowledge, Of("target")] = 0
    """What the target knows. It is taken off the damage."""
    helpers: Several = ()
    """Others who join in. Each adds 1 to the attacker's roll."""


class Presence(Deed):
    """Awe foes or win the respect of friends, for a second, once a round. A speech or a feat is a `modifier`.

    Rolls `presence`.
    """

    model_config = example(type="presence", actor="kara", targets=["ogre"], modifier=1)
    type: Public[Literal["presence"]] = "presence"
    targets: Annotated[Several, Field(min_length=1)]


class Press(Deed):
    """Force someone back a pace. It is free, once, in the round after you kept the initiative."""

    model_config = example(type="press", actor="kara", target="ogre")
    type: Public[Literal["press"]] = "press"
    target: Who


class Other(Deed):
    """Spend seconds on something that the rules do not cover. Say what in `note`."""

    model_config = example(type="other", actor="kara", seconds=2, note="kicks the table over")
    type: Public[Literal["other"]] = "other"
    seconds: Public[Positive] = 1


class Answer(Deed):
    answers = ("defend",)
    on_turn = False


class Parry(Answer):
    """Meet a melee attack with a ready melee weapon, for a second. Rolls `parry`."""

    model_config = example(type="parry", actor="kara", rolls={"parry": "++0-"})
    type: Public[Literal["parry"]] = "parry"
    weapon: Annotated[WeaponId | None, Of("actor")] = None
    """Defaults to the first on the sheet that can parry."""


class Block(Answer):
    """Meet any attack with a shield, for a second. Rolls `block`."""

    model_config = example(type="block", actor="kara")
    type: Public[Literal["block"]] = "block"


class Dodge(Answer):
    """Get out of the way of any attack, for a second, once a round. Rolls `dodge`."""

    model_config = example(type="dodge", actor="kara")
    type: Public[Literal["dodge"]] = "dodge"


class TakeHit(Answer):
    """Make no defense, and keep the second."""

    model_config = example(type="take_hit", actor="kara")
    gives_up = True
    type: Public[Literal["take_hit"]] = "take_hit"
