import pytest

from tests.rules.palladium.fights import CLUB, SWORD, given

LASER = {"id": "laser", "damage": "2D6", "mega": True, "ranged": True}
BLADE = {"id": "blade", "damage": "2D6 M.D."}
MAUL = {"id": "maul", "damage": "2D6", "mega": True, "blunt": True}
CANNON = {"id": "cannon", "damage": "2D6x40", "ranged": True}
ARMED = {"ps": 25, "bonuses": {"damage": 3}, "paired_weapons": True, "weapons": [LASER, BLADE, MAUL, CANNON, SWORD]}
DRAGON = {"hp": None, "sdc": 0, "mdc": 20}


def lost(fight):
    blow = next(event for event in fight.last.events if event.type == "damaged")
    tracks = ("armor_mdc", "armor", "mdc", "sdc", "hp")
    return {track: points for track in tracks if (points := getattr(blow, f"{track}_lost"))}


@pytest.mark.parametrize(
    ("weapon", "target", "options", "losses"),
    [
        ("laser", {"armor": {"mdc": 50}, "natural_ar": 19}, {}, {"armor_mdc": 7}),
        ("blade", {"armor": {"mdc": 50}}, {}, {"armor_mdc": 7}),
        ("laser", {"armor": {"mdc": 5}}, {}, {"armor_mdc": 5}),
        ("laser", {"armor": {"mdc": 5}}, {"mega_overflow": True}, {"armor_mdc": 5, "sdc": 10, "hp": 190}),
        ("laser", {"armor": {"mdc": 5}, **DRAGON}, {"mega_overflow": True}, {"armor_mdc": 5, "mdc": 2}),
        ("laser", {"armor": {"mdc": 0}}, {}, {"sdc": 10, "hp": 690}),
        ("laser", {**DRAGON, "natural_ar": 19}, {}, {"mdc": 7}),
        ("laser", {"mdc": 20}, {}, {"mdc": 7}),
        ("laser", {"natural_ar": 19}, {}, {"sdc": 10, "hp": 690}),
        ("laser", {"armor": {"ar": 5, "sdc": 90}}, {"armor_overflow": False}, {"armor": 90, "sdc": 10, "hp": 600}),
        ("sword", {"armor": {"mdc": 50}, "natural_ar": 19}, {}, {}),
        ("sword", DRAGON, {}, {}),
        ("cannon", {"armor": {"mdc": 50}}, {}, {"armor_mdc": 2}),
        ("cannon", {"armor": {"mdc": 1}}, {}, {"armor_mdc": 1}),
        ("cannon", DRAGON, {}, {"mdc": 2}),
        ("cannon", {**DRAGON, "armor": {"ar": 19, "sdc": 90}}, {}, {"armor": 90, "mdc": 1}),
    ],
)
def test_what_a_blow_takes(weapon, target, options, losses):
    assert lost(given(ARMED, target, **options).hit(12, weapon)) == losses


def test_ordinary_blows_do_not_add_up_to_a_point():
    heavy = {"weapons": [{"id": "sword", "damage": "2D6x10"}]}
    given(heavy, DRAGON).hit(12).when("pass", "b").hit(12).then("b", mdc=20)


@pytest.mark.parametrize(("mdc", "status"), [(8, "active"), (7, "coma"), (1, "dead")])
def test_a_mega_damage_body_is_in_a_coma_at_0_and_dead_at_minus_pe(mdc, status):
    given(ARMED, {"mdc": mdc, "pe": 6}).hit(12, "laser").then("b", mdc=mdc - 7, hp=20, status=status)


def test_a_critical_and_rolling_with_it_come_before_the_hundredfold():
    given(ARMED, {"sdc": 2000}).hit(20, "laser").then("b", sdc=600)
    fight = given(ARMED, {"sdc": 2000}).strike(12, "maul").when("take_hit", "b")
    fight.when("roll_with_punch", "b", rolls={"roll": 15}).then("b", sdc=1700)


def test_a_bare_arm_and_a_fall_can_be_mega_damage_and_no_armor_helps_in_a_fall():
    given({"unarmed_damage": "2D6 MD", "ps": 30}, DRAGON).hit(12, None).then("b", mdc=13)
    for armor in ({"mdc": 50}, {"ar": 18, "sdc": 50}):
        fight = given(b={"sdc": 500, "armor": armor}).when("fall", "b", damage="2 M.D.")
        assert lost(fight.when("take_hit", "b")) == {"sdc": 200}


def test_a_pair_of_weapons_is_all_mega_damage_or_none():
    fight = given(ARMED, DRAGON)
    assert "both" in fight.refuses(
        "against_the_rules", "strike", "a", target="b", weapon="blade", second_weapon="sword"
    )
    rolls = {"strike": 12, "damage": [1, 2], "second_damage": [3, 4]}
    fight.when("strike", "a", target="b", weapon="blade", second_weapon="maul", rolls=rolls)
    fight.when("take_hit", "b").then("b", mdc=10)


@pytest.mark.parametrize(
    ("weapon", "target", "words"),
    [
        ("laser", {"armor": {"mdc": 50}}, "for 7 mega-damage. B's armor takes 7 (43 MDC left)."),
        ("laser", {"armor": {"mdc": 7}}, "B's armor takes 7 and is destroyed."),
        ("laser", {"sdc": 900}, "each point is 100. B loses 700 SDC (200 left)."),
        ("cannon", DRAGON, "for 280 damage. Against MDC, only each full 100 counts. B loses 2 MDC (now 18)."),
    ],
)
def test_it_is_told_with_its_scale(weapon, target, words):
    assert given(ARMED, target).hit(12, weapon).told().endswith(words)


def test_the_gm_swaps_one_kind_of_armor_for_the_other():
    fight = given(b={"armor": {"ar": 12, "sdc": 30}})
    assert "no mega-damage armor" in fight.refuses("invalid_request", "adjust", "b", set={"armor_mdc": 5})
    fight.adjust("b", armor={"mdc": 40}).then("b", armor_sdc=None, armor_mdc=40)
    fight.when("adjust", "b", add={"armor_mdc": -15}).adjust("b", ps=12).then("b", armor_mdc=25)
    fight.adjust("b", armor={"mdc": 60}, armor_mdc=10).then("b", armor_mdc=10)
    assert "no AR" in fight.refuses("invalid_request", "adjust", "b", set={"armor": {"ar": 9, "mdc": 5}})
    fight.adjust("b", armor={"ar": 10, "sdc": 8}).then("b", armor_sdc=8, armor_mdc=None)


def test_the_gm_gives_and_takes_a_mega_damage_body():
    fight = given(DRAGON)
    assert "no mega-damage body" in fight.refuses("invalid_request", "adjust", "b", set={"mdc": 5})
    assert "no hit points" in fight.refuses("invalid_request", "adjust", "a", set={"hp": 5})
    fight.refuses("invalid_request", "adjust", "a", set={"sheet.mdc": None})
    fight.adjust("b", sheet={"mdc": 30}).then("b", mdc=30, hp=20).adjust("b", mdc=0).then("b", status="coma")
    fight.adjust("b", sheet={"mdc": None}).then("b", mdc=None, hp=20, status="active")
    fight.adjust("a", sheet={"mdc": None, "hp": 9}).then("a", mdc=None, hp=9)


def test_a_bot_brings_its_mega_damage_to_bear_and_trusts_mega_damage_armor():
    fight = given({"weapons": [CLUB, CANNON, LASER]}, {"armor": {"mdc": 13}}, {"hp": 500})
    bot = fight.engine.system.tactics.bot
    blow = next(iter(bot(fight.state, "a")))
    assert (blow.weapon, blow.target) == ("laser", "c")
    armored = given({"weapons": [LASER]}, {"armor": {"mdc": 13}, "weapons": [LASER]}).strike(12, "laser")
    bare = given({"weapons": [LASER]}, {"weapons": [LASER]}).strike(12, "laser")
    answers = [
        next(deed.type for deed in bot(each.state, "b") if each.engine.allows(each.state, deed))
        for each in (armored, bare)
    ]
    assert answers == ["simultaneous", "dodge"]
