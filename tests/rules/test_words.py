"""Fields, values and faults, as the table says them."""

from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from projections.views.visibility import Lens
from rules.creation import read_creation
from rules.faults import faults
from rules.refusals import Malformed
from rules.words import field_name, spoken
from tests.rules.duel.fights import duel
from tests.rules.fudge.fights import fencers

KARA = {"name": "Kara", "hp": 20}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("hp", "HP"),
        ("armor_sdc", "armor SDC"),
        ("armor.ar", "armor AR"),
        ("bonuses.parry", "parry bonus"),
        ("skills.long sword", "long sword skill"),
        ("quickness", "quickness"),
    ],
)
def test_a_field_is_named_in_words(path, name):
    assert field_name(path.split(".")) == name


def test_a_value_is_said_whole():
    axe = {"id": "axe", "damage": "2D6", "blunt": True, "ranged": False, "wp_parry": 0}
    assert spoken([axe, {"id": "rock"}, {}]) == "axe (damage 2D6, blunt, ranged no, WP parry 0), rock and none"
    assert [spoken(value) for value in (None, [], True, 0)] == ["none", "none", "yes", "0"]


@pytest.mark.parametrize(
    ("sheet", "field", "sentence"),
    [
        (KARA | {"hp": 0}, "hp", "Kara's HP must be at least 1, not 0."),
        (KARA | {"ps": "18"}, "ps", "Kara's PS must be a whole number, not the text '18'."),
        (KARA | {"ps": 2_000_000}, "ps", "Kara's PS must be at most 1,000,000, not 2,000,000."),
        (KARA | {"bonuses": {"parry": True}}, "bonuses.parry", "Kara's parry bonus must be a whole number, not true."),
        (KARA | {"boxing": None}, "boxing", "Kara's boxing must be true or false, not empty."),
        (KARA | {"armor": [12]}, "armor", "Kara's armor must be a set of named values, not a list."),
        (KARA | {"weapons": {}}, "weapons", "Kara's weapons must be a list, not a set of named values."),
        (KARA | {"weapons": ["axe"]}, "weapons.0", "Kara's weapon must be a set of named values, not the text 'axe'."),
        (KARA | {"weapons": [{"id": "axe"}]}, "weapons.0.damage", "Kara's axe damage must be given."),
        (KARA | {"weapons": [{"damage": "1D6"}]}, "weapons.0.id", "Kara's weapon 1 ID must be given."),
        (KARA | {"meta": {"": "x"}}, "meta..[key]", "Each name in Kara's meta must have at least 1 character, not 0."),
        (KARA | {"hitpoints": 1, "sdx": 1}, "", "Kara: Unknown field 'hitpoints'"),
        (
            KARA | {"visibility": "x" * 99},
            "visibility",
            f"Kara's visibility must be 'open', 'veiled' or 'hidden', not '{'x' * 40}...'.",
        ),
        (
            KARA | {"id": "K A"},
            "id",
            "Kara's ID must be 1 to 40 lower-case letters, digits, dashes or underscores, not 'K A'.",
        ),
        ({"hp": 1}, "name", "Combatant 1's name must be given."),
    ],
)
def test_a_fault_names_the_thing_its_value_and_what_would_do(sheet, field, sentence):
    with pytest.raises(Malformed) as refusal:
        read_creation({"system": "palladium", "combatants": [sheet]})
    ((at, why),) = refusal.value.faults
    assert (at, why[: len(sentence)]) == (f"combatants.0.{field}".rstrip("."), sentence)
    assert refusal.value.detail == why


def test_a_list_whose_only_entry_is_at_fault_is_not_also_called_short():
    assert fencers().refuses("invalid_request", "join_roster", combatants=[{}]) == "Combatant 1's name must be given."
    assert "at least 1 entry, not 0" in fencers().refuses("invalid_request", "join_roster", combatants=[])


def test_a_kind_of_fault_with_no_wording_still_quotes_no_validator():
    with pytest.raises(ValidationError) as error:
        TypeAdapter(Annotated[int, Field(multiple_of=5)]).validate_python(7)
    assert faults(error.value.errors(), at=["step"]) == [
        ("step", "Step must be in the form that Fracas gives it, not 7.")
    ]


def test_an_addition_that_is_refused_says_what_it_would_come_to():
    said = fencers().refuses("invalid_request", "adjust", "a", add={"stamina": -5})
    assert said == "A's stamina must be at least 0, not -1. That is 4 - 5."
    assert fencers().refuses("invalid_request", "adjust", "a", add={"armor": -2}).endswith("not -2. That is 0 - 2.")


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"strength": "Good", "skills.axe": 2}, "axe skill from none to Great; strength from Fair to Good"),
        ({"shield": True, "side": "North"}, "shield from no to yes; side from a to North"),
        ({"orders": "always parry; never take hit"}, "standing orders from none to always parry, never take hit"),
        ({"weapons": [{"id": "axe", "damage": 3}]}, "loses the weapon sword; gains the weapon axe (damage 3, ready)"),
        ({"weapons": [{"id": "sword", "damage": 2, "ready": False}]}, "sword ready from yes to no"),
    ],
)
def test_an_adjustment_is_told_in_words(values, told):
    table = fencers(a={"weapons": [{"id": "sword", "damage": 2}]}).when("adjust", "a", set=values)
    assert table.told() == f"The GM adjusts A: {told}."


@pytest.mark.parametrize(
    ("was", "now", "verb"),
    [
        ("hidden", "veiled", "reveals"),
        ("veiled", "open", "reveals"),
        ("open", "veiled", "veils"),
        ("open", "hidden", "hides"),
    ],
)
def test_a_change_of_visibility_is_told_apart_from_what_may_be_withheld(was, now, verb):
    table = duel(a={"visibility": was}).adjusts("a", visibility=now, hp=50)
    assert table.told() == f"The GM {verb} A. The GM adjusts A: HP from 100 to 50."
    seen = {"open": table.told(), "veiled": f"The GM {verb} A. The GM adjusts A.", "hidden": ""}
    assert table.told(Lens.for_player(["b"], table.state, table.state)) == seen[now]
