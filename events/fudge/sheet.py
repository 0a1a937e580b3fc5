"""A Fudge character, and the options of a Fudge encounter."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from events.actions import example
from events.fudge.ladder import FAIR, POOR, Ladder, spell
from events.fudge.moves import FudgeSpecialMove
from events.growth import Added
from events.model import Count, Flag, Input, Int, Json, Positive
from events.moves import Moves, Spends
from events.sheets import ByName, Name, Options, Sheet, WeaponId, Weapons, folded


class Weapon(Input):
    id: WeaponId
    skill: Name | None = None
    """The skill that attacks and parries with it. Defaults to its id."""
    damage: Int = 0
    ranged: Flag = False
    thrown: Flag = False
    """A ranged weapon that adds Strength, and must be drawn again after each throw."""
    ready: Flag = True
    """In hand now. Otherwise it takes a `draw`."""
    spends: Added[Spends] = Field(default_factory=dict)
    """What each attack with it takes from the sheet's pools, such as ammunition."""

    @model_validator(mode="after")
    def _thrown_is_ranged(self) -> Self:
        return self.but(ranged=True) if self.thrown and not self.ranged else self

    @property
    def skill_name(self) -> str:
        return self.skill or str(folded(self.id))


class FudgeSheet(Sheet):
    model_config = example(
        name="Kara", strength="Good", skills={"sword": "Great", "dodge": "Fair"}, weapons=[{"id": "sword", "damage": 2}]
    )

    column_aliases = Sheet.column_aliases | {
        skill: f"skills.{skill}" for skill in ("dodge", "brawling", "repartee", "presence", "healing")
    }
    column_links = Sheet.column_links | {"weapons.skill": "skills"}

    quickness: Ladder = FAIR
    mettle: Ladder = FAIR
    strength: Ladder = FAIR
    communication: Ladder = FAIR
    skills: ByName[Ladder] = Field(default_factory=dict)
    """Any that is not listed is Poor. The rules use dodge, shield, brawling, repartee, presence and healing."""
    body: Positive = 4
    stamina: Count = 4
    armor: Count = 0
    shield: Flag = False
    weapons: Weapons[Weapon] = ()
    moves: Moves[FudgeSpecialMove] = ()
    """Spells and special attacks."""

    def skill(self, name: str) -> int:
        return self.skills.get(name, POOR)

    def implied(self, path: Sequence[str]) -> int | None:
        return POOR if len(path) == 2 and path[0] == "skills" else super().implied(path)

    @classmethod
    def spell(cls, path: Sequence[str], value: object) -> str | None:
        on_ladder = path[0] in ("quickness", "mettle", "strength", "communication", "skills")
        return spell(value) if on_ladder and isinstance(value, int) else None

    def entered_in_format_1(self) -> Json:
        return {"body": self.body, "stamina": self.stamina, "seconds_left": 6, "exhausted": not self.stamina}


class FudgeOptions(Options):
    penalize_survival: Flag = True
    """Whether the wound penalty counts on the rolls to stay conscious and against fatigue."""
    undefended: Ladder = POOR
    """The difficulty of a melee attack."""
