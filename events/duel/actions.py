"""What a duelist may declare: one action a turn."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from events.actions import Deed, example
from events.model import Flag
from events.moves import MoveName
from events.secrecy import Many, MaybeWho, Of, Public, Who
from events.sheets import MAX_COMBATANTS, WeaponId


class Offense(Deed):
    """An action that may strike in melee."""

    unarmed: Annotated[Flag, Of("actor")] = False
    """Strike with a fist or a foot, whatever is wielded."""


class Attack(Offense):
    """Strike one or several in range, or shoot one at any range. The attack waits for each target's turn.

    Rolls `attack`.
    """

    model_config = example(type="attack", actor="kara", target="ogre", rolls={"attack": 14})
    type: Public[Literal["attack"]] = "attack"
    target: MaybeWho = None
    targets: Annotated[Many, Field(max_length=MAX_COMBATANTS)] = ()
    """In place of `target`: one melee score for all, at -2 for each past the first."""
    move: MoveName = None
    """One of the sheet's moves that is a way of attacking."""

    @model_validator(mode="after")
    def _names_each_target_once(self) -> Self:
        if bool(self.target) == bool(self.targets):
            raise ValueError("An attack needs either `target` or `targets`, and not both.")
        if len(set(self.targets)) < len(self.targets):
            raise ValueError("`targets` names someone twice: name each once.")
        return self


class Disarm(Offense):
    """Knock the weapon from the hand of someone in range. Against any defense it needs a 20. Rolls `attack`."""

    model_config = example(type="disarm", actor="kara", target="ogre")
    type: Public[Literal["disarm"]] = "disarm"
    target: Who


class Knockdown(Offense):
    """Put someone in range on the ground. Against any defense it needs a 20. Rolls `attack`."""

    model_config = example(type="knockdown", actor="kara", target="ogre", unarmed=True)
    type: Public[Literal["knockdown"]] = "knockdown"
    target: Who


class Restrain(Offense):
    """Take hold of someone in range. Against any defense it needs a 20. Rolls `attack`."""

    model_config = example(type="restrain", actor="kara", target="ogre")
    type: Public[Literal["restrain"]] = "restrain"
    target: Who


class Block(Deed):
    """Meet all that is incoming with one block. A tie with a melee attack makes a lock. Rolls `block`."""

    model_config = example(type="block", actor="ogre", rolls={"block": 12})
    defends = True
    type: Public[Literal["block"]] = "block"


class Avoid(Deed):
    """Meet all that is incoming with one avoidance, and leave the range of each melee attacker that it beats.

    Rolls `avoid`.
    """

    model_config = example(type="avoid", actor="ogre", stay=True)
    defends = True
    type: Public[Literal["avoid"]] = "avoid"
    stay: Public[Flag] = False
    """Stay in range, for half the score."""


class Counter(Offense):
    """Block and, if that beats the target's melee attack, strike back. Both scores are halved.

    Rolls `block` and `attack`.
    """

    model_config = example(type="counter", actor="ogre", target="kara", rolls={"block": 18, "attack": 15})
    defends = True
    type: Public[Literal["counter"]] = "counter"
    target: Who


class EnterStrike(Offense):
    """Close with someone who is out of range, and strike for half the score. Rolls `attack`."""

    model_config = example(type="enter_strike", actor="kara", target="ogre")
    type: Public[Literal["enter_strike"]] = "enter_strike"
    target: Who


class EnterBlock(Deed):
    """The chase: close with someone who is out of range, and block for half the score. Rolls `block`."""

    model_config = example(type="enter_block", actor="ogre", target="kara")
    defends = True
    type: Public[Literal["enter_block"]] = "enter_block"
    target: Who


class EvasiveStrike(Offense):
    """Avoid whatever is incoming, and strike someone in range on the way out. Both scores are halved.

    Rolls `avoid` and `attack`.
    """

    model_config = example(type="evasive_strike", actor="kara", target="ogre")
    defends = True
    type: Public[Literal["evasive_strike"]] = "evasive_strike"
    target: Who


class EvasiveBlock(Deed):
    """Avoid and block at once, each for half the score. Either stops an attack; only the avoidance moves you.

    Rolls `avoid` and `block`.
    """

    model_config = example(type="evasive_block", actor="ogre", rolls={"avoid": 9, "block": 17})
    defends = True
    type: Public[Literal["evasive_block"]] = "evasive_block"


class StepIn(Deed):
    """Close with someone who is out of range."""

    model_config = example(type="step_in", actor="kara", target="ogre")
    type: Public[Literal["step_in"]] = "step_in"
    target: Who


class StepOut(Deed):
    """Leave everyone's range."""

    model_config = example(type="step_out", actor="kara")
    type: Public[Literal["step_out"]] = "step_out"


class RecoverWeapon(Deed):
    """Pick up and wield the weapon that was dropped last."""

    model_config = example(type="recover_weapon", actor="kara")
    type: Public[Literal["recover_weapon"]] = "recover_weapon"


class SwitchWeapon(Deed):
    """Wield another weapon from the sheet, unless it has been dropped."""

    model_config = example(type="switch_weapon", actor="kara", weapon="pistol")
    type: Public[Literal["switch_weapon"]] = "switch_weapon"
    weapon: Annotated[WeaponId, Of("actor")]


class Stand(Deed):
    """Get up after a knockdown."""

    model_config = example(type="stand", actor="kara")
    type: Public[Literal["stand"]] = "stand"


class TakeCover(Deed):
    """Get behind something. Cover affects shots only, and keeps you where you are."""

    model_config = example(type="take_cover", actor="kara", cover="semi")
    type: Public[Literal["take_cover"]] = "take_cover"
    cover: Public[Literal["semi", "full"]]
    """`semi` halves your shots and stops those of 13 or less; `full` allows no shots in or out."""


class LeaveCover(Deed):
    """Come out of cover."""

    model_config = example(type="leave_cover", actor="kara")
    type: Public[Literal["leave_cover"]] = "leave_cover"


class Escape(Deed):
    """Try to break a restraint, by matching its score or, if the holder has attacked you, the holder's roll.

    Rolls `escape`.
    """

    model_config = example(type="escape", actor="ogre", rolls={"escape": 16})
    type: Public[Literal["escape"]] = "escape"


class Release(Deed):
    """Let go of the one you hold. It does not end your turn, and nothing incoming lands."""

    model_config = example(type="release", actor="kara")
    type: Public[Literal["release"]] = "release"


class UseForce(Deed):
    """Attack with the Force, at any range. It waits for the target's turn, and only the Force stops it. Rolls `force`.

    With no `target` it only spends the turn: say how in `note`, and the GM settles what it does.
    """

    model_config = example(type="use_force", actor="kara", note="She tears a crate from the wall.")
    type: Public[Literal["use_force"]] = "use_force"
    target: MaybeWho = None
    move: MoveName = None
    """One of the sheet's moves, whose effect it has in place of dealing its score."""

    @model_validator(mode="after")
    def _aims_its_move(self) -> Self:
        if self.move and not self.target:
            raise ValueError("A `move` needs a `target`.")
        return self


class ForceBlock(Deed):
    """Meet all that is incoming, of any kind, with the Force. A tie with a Force attack makes a lock. Rolls `force`."""

    model_config = example(type="force_block", actor="ogre", rolls={"force": 12})
    defends = True
    type: Public[Literal["force_block"]] = "force_block"


class RollLock(Deed):
    """Roll for a lock. The higher of the two rolls is dealt as damage. Rolls `lock`."""

    model_config = example(type="roll_lock", actor="kara", rolls={"lock": 17})
    answers = ("lock",)
    on_turn = False
    type: Public[Literal["roll_lock"]] = "roll_lock"
