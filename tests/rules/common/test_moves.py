import pytest

from projections.views.labels import Labeller
from projections.views.visibility import EVERYTHING
from rules.odds.answers import answers, odds
from rules.registry import ENGINES
from tests.rules.common.test_conditions import names, put
from tests.rules.duel.fights import SABER, a_holds_b, duel
from tests.rules.fudge.fights import ARCHER, fencers
from tests.rules.palladium.fights import BOW, SWORD, given
from tests.rules.table import Table

POWER = {"id": "power", "cost": 2, "attack": {"modifier": 1, "damage_times": 2, "damage_bonus": 1}}
TACKLE = {"id": "tackle", "attack": {}, "effect": {"condition": {"name": "down", "forbids": ["turns"], "turns": 1}}}
BOLT = {"id": "bolt", "spends": {"PPE": 4}, "max_targets": 2, "effect": {"damage": "1D6"}}
MEND = {"id": "mend", "cost": 3, "effect": {"heal": 2}}
MAGE = {"pools": {"ppe": 6}, "moves": [POWER, TACKLE, BOLT, MEND]}


def test_palladium_multiplies_the_dice_before_bonuses_and_a_critical_doubles_it_all():
    fight = given(a=MAGE | {"ps": 17}, b={"attacks": 0, "hand_to_hand": False, "hp": 50})
    fight.when("strike", "a", target="b", move="power", rolls={"strike": 20, "damage": 3}).then("a", attacks_left=0)
    assert (
        "(power): 20 + 1 power = 21" in fight.told()
        and "(3 × 2 power + 2 PS + 1 power) × 2 critical = 18" in fight.told()
    )


def test_fudge_multiplies_the_degree_and_the_duel_the_score():
    table = fencers(a=MAGE).attack(0, move="power").then("a", seconds_left=4).defend("dodge", 0)
    assert "1 × 2 power + 2 weapon + 1 power = 5 damage" in table.told()
    duel(a=SABER | MAGE).attacks("a", "b", 9, move="power").passes("b").then("b", hp=79)


def test_an_attacks_effect_befalls_only_a_target_who_did_not_stop_it():
    def tackled(**b):
        return given(a=MAGE, b=b).when(
            "strike", "a", target="b", weapon="knife", move="tackle", rolls={"strike": 9, "damage": 1}
        )

    assert tackled().when("parry", "b", rolls={"parry": 9}).turn == "b"
    assert tackled().when("take_hit", "b").then("b", sdc=9, attacks_left=1).turn == "a"
    assert tackled(natural_ar=15).when("take_hit", "b").then("b", sdc=10, attacks_left=1).turn == "a"
    assert "effect_began" not in tackled(hp=1, sdc=0, pe=0).when("take_hit", "b").happened
    assert names(fencers(a=MAGE).attack(0, move="tackle").defend("dodge", -1), "b") == ["down"]


def test_in_the_duel_it_takes_the_turn_that_it_lands_in_or_the_next_if_that_went_on_a_defense():
    fight = duel(a=SABER | MAGE).attacks("a", "b", 9, move="tackle").attacks("b", "a", 20)
    assert "B, now hindered, loses the attack." in fight.told() and (fight.incoming("a"), names(fight, "b")) == ([], [])
    fight.attacks("a", "b", 9, move="tackle").when("block", "b", rolls={"block": 2})
    assert names(fight, "b") == ["down"] and fight.passes("a").turn == "a" and names(fight, "b") == []


def test_use_pays_its_cost_and_its_pool_until_that_is_dry():
    fight = given(a=MAGE, c={}).when("use", "a", move="bolt", targets=["b", "c"], rolls={"damage": 5})
    fight.then("a", attacks_left=1, pools={"ppe": 2}).then("c", sdc=5).when("pass", "b").when("pass", "c")
    assert "spends 4 ppe, and they have 2 left" in fight.refuses("cannot_pay", "use", "a", move="bolt", targets=["b"])
    assert "costs 3 attacks" in fight.refuses("cannot_pay", "use", "a", move="mend", targets=["a"])
    fencers(a=MAGE).adjust("a", body=1).when("use", "a", move="mend", targets=["a"]).then("a", body=3, seconds_left=3)


def test_in_the_duel_what_is_incoming_lands_first_and_the_held_use_nothing():
    fight = duel(b=MAGE | {"hp": 9}).attacks("a", "b", 9).when("use", "b", move="bolt", targets=["a"])
    fight.then("b", status="defeated", pools={"ppe": 6}).then("a", hp=100)
    a_holds_b(b=MAGE).passes("a").refuses("against_the_rules", "use", "b", move="bolt", targets=["a"])


def test_a_weapon_spends_for_each_attack_hit_or_miss():
    quiver, arrow = {"pools": {"arrows": 1}}, {"spends": {"arrows": 1}}
    archer = quiver | {"weapons": [BOW | arrow, SWORD]}
    fight = (
        given(a=archer, b=archer).strike(2, "bow").then("a", pools={"arrows": 0}).strike(15, "bow", (1, 1), "b", "a")
    )
    assert fight.options == {"dodge", "take_hit"}
    fight.refuses("cannot_pay", "simultaneous", "a", weapon="bow")
    table = fencers(a=quiver | {"weapons": [ARCHER["weapons"][0] | arrow]}).attack(-4, weapon="bow").end_round()
    table.refuses("cannot_pay", "attack", "a", target="b", weapon="bow")
    fight = duel(a=quiver | {"weapons": [{"id": "whip"} | arrow]}).attacks("a", "b", 9, "knockdown").passes("b")
    fight.refuses("cannot_pay", "disarm", "a", target="b")
    fight.attacks("a", "b", 9, unarmed=True)


def test_a_move_that_does_not_fit_is_refused_with_the_reason():
    fight = given(a={"moves": [POWER | {"attack": {"with": "ranged"}}, MEND | {"cost": 1}]}, c={}).adjust("c", hp=-99)
    assert "with a ranged weapon" in fight.refuses("against_the_rules", "strike", "a", target="b", move="power")
    assert "`use`" in fight.refuses("against_the_rules", "strike", "a", target="b", move="mend")
    assert "way of attacking" in fight.refuses("against_the_rules", "use", "a", move="power", targets=["b"])
    assert "did you mean 'mend'" in fight.refuses("invalid_request", "use", "a", move="mnd", targets=["b"])
    assert "at most 1 target," in fight.refuses("bad_target", "use", "a", move="mend", targets=["a", "b"])
    assert "`dead`" in fight.refuses("bad_target", "use", "a", move="mend", targets=["c"])


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ([BOLT], "bolt spends 'ppe', which is not one of their `pools`"),
        ([{"id": "x"}], "needs an `attack`, an `effect` or both"),
        ([MEND, MEND], "Two moves have the id 'mend'"),
        ([POWER | {"max_targets": 2}], "played with `use`"),
        (
            [{"id": "x", "effect": {"condition": {"name": "y", "forbids": ["block"]}}}],
            "Unknown thing to forbid 'block'",
        ),
    ],
)
def test_a_sheets_mistake_is_named_as_it_joins_or_is_adjusted(moves, said):
    assert said in given().refuses("invalid_request", "join", combatant={"name": "C", "hp": 9, "moves": moves})
    assert said in given().refuses("invalid_request", "adjust", "a", set={"moves": moves})


def test_choices_offer_each_move_that_can_be_paid_for_with_its_label_and_dice():
    fight = given(a=MAGE | {"weapons": []}, b={"side": "x"}, c={"side": "x"})
    labeller = Labeller(fight.engine, fight.state, EVERYTHING)
    labels = {label["text"]: label["rolls"] for label in map(labeller.label, fight.engine.choices(fight.state))}
    assert labels["Use bolt on B and C"] == {"damage": "1D6"} and "Strike B (unarmed, power)" in labels
    assert not any("mend" in text for text in labels)


def test_odds_count_conditions_and_a_moves_effect_but_not_what_the_rounds_end_brings():
    venom = {"id": "venom", "attack": {}, "effect": {"damage": 4, "save": {"name": "poison", "against": 11}}}
    fight = duel(a=SABER | {"moves": [venom]})
    put(fight, "b", modifiers={"block": -5}, each_round={"damage": 50}).attacks("a", "b", 10, move="venom")
    found = {
        each.action.type: each for each in odds(fight.engine, fight.state, answers(fight.engine, fight.state, "b"))
    }
    assert (found["block"].success, found["pass"].expected_damage) == (0.25, 13)


@pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)
def test_all_that_a_system_ships_can_be_used_as_it_is(engine):
    moves, conditions, saves = engine.system.extras.stock
    sheet = engine.system.sheet.model_json_schema()["examples"][0] | {"pools": {"ppe": 10, "isp": 10}, "moves": moves}
    table = Table(engine, {"a": sheet})
    for part in (*({"condition": each} for each in conditions), *({"save": each} for each in saves)):
        table.when("effect", name="x", targets=["a"], **part, rolls={"a.save": {"total": 1}})
    assert len(table.state["a"].conditions) == len(conditions) > 3 and len(table.state["a"].sheet.moves) > 3
