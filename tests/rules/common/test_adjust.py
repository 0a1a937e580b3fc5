import pytest

from tests.rules.fudge.fights import fencers


def test_a_name_that_is_both_means_the_track_unless_it_says_sheet():
    table = fencers().when("adjust", "a", set={"stamina": 2, "sheet.stamina": 9}).then("a", stamina=2)
    assert table.state["a"].sheet.stamina == 9
    assert table.told() == "The GM adjusts A: stamina from 4 to 2; full stamina from 4 to 9."


def test_add_comes_after_set():
    table = fencers().when("adjust", "a", add={"body": 1, "armor": 1}, set={"body": 2, "armor": 3}).then("a", body=3)
    assert table.state["a"].sheet.armor == 4


@pytest.mark.parametrize(
    "values",
    [
        {"skills": {"sword": 2}},
        {"skills.Sword": 2},
        {"sheet.skills.sword": 2},
        {"sheet.skills": {"sword": 2}},
        {"sheet": {"skills": {"sword": 2}}},
    ],
)
def test_a_map_is_merged_however_it_is_written(values):
    assert fencers().when("adjust", "a", set=values).state["a"].sheet.skills == {"sword": 2, "dodge": 0}


def test_name_side_visibility_and_meta_follow_the_sheet():
    changes = {"name": "Ada", "side": "x", "visibility": "veiled", "meta": {"Token": "7"}}
    fencers().adjust("a", **changes).then("a", id="a", **changes).adjust("a", side=None).then("a", side="a")


def test_a_turncoat_joins_a_side_however_the_gm_spells_it():
    fencers(b={"side": "The Guard"}).adjust("a", side=" the  guard").then("a", side="The Guard")


def test_a_side_of_one_can_be_spelled_anew():
    fencers(b={"side": "the guard"}).adjust("b", side="The Guard").then("b", side="The Guard")


def test_standing_orders_are_replaced_and_not_merged():
    table = fencers(a={"orders": "always parry"}).adjust("a", orders={"never": ["dodge"]})
    assert table.state["a"].sheet.orders.dump() == {"always": [], "never": ["dodge"]}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({}, "needs something in `set` or `add`"),
        ({"set": {"bdy": 1}}, "did you mean 'body'"),
        ({"set": {"id": "z"}}, "Unknown track or sheet value 'id'"),
        ({"set": {"status": "dead"}}, "Unknown track or sheet value 'status'"),
        ({"set": {"body": 1.5}}, "A's body must be a whole number, not 1.5"),
        ({"set": {"armor": {"ar": 12}}}, "A's armor must be a whole number"),
        ({"set": {"orders": "always flee"}}, "Unknown answer 'flee'"),
        ({"add": {"stamina": -5}}, "A's stamina must be at least 0"),
        ({"add": {"body": True}}, "Only a whole number"),
        ({"add": {"name": 1}}, "no number here"),
        ({"add": {"armor.ar": 1}}, "no number here"),
    ],
)
def test_a_bad_adjustment_says_what_is_wrong(fields, complaint):
    assert complaint in fencers().refuses("invalid_request", "adjust", "a", **fields)
