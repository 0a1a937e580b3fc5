"""Checks, effects, conditions, moves, the order and bots, by clicking."""

import re

import pytest
from playwright.sync_api import expect

from rules.registry import ENGINES
from tests.harness.api import FIGHTER, ok
from tests.services.console.console import PHONE, refreshed

FIREBALL = {
    "id": "fireball",
    "spends": {"ppe": 10},
    "max_targets": 2,
    "effect": {"damage": "4D6", "save": {"name": "magic", "against": 12}},
}
KNOCKED_DOWN = {"name": "knocked down", "forbids": ["turns"], "turns": 1}
MAGE = FIGHTER | {"side": "Heroes", "sdc": 500, "attacks": 9, "pools": {"ppe": 20}}
GOBLIN = {"side": "Foes", "hp": 12, "sdc": 0, "attacks": 2, "orders": "always take hit"}


def test_an_ambush_with_a_fireball_a_knockdown_and_bots_is_played_to_its_winner(gm, owner, sign_in):
    tackle = {"id": "tackle", "attack": {"with": "unarmed"}, "effect": {"condition": KNOCKED_DOWN}}
    sheets = {"snik": GOBLIN, "grub": GOBLIN, "mage": MAGE | {"moves": [FIREBALL, tackle]}}
    fight = owner.create(sheets, dice="mixed")
    player = sign_in(fight.seat("player", "mage").api.token, **PHONE)

    gm.open(fight).click("In a set order…")
    gm.dialog.get_by_role("button", name="Move Mage earlier").focus()
    gm.page.keyboard.press("ArrowUp")
    gm.page.keyboard.press("ArrowUp")
    expect(gm.dialog.locator(".name")).to_have_text(["Mage", "Snik", "Grub"])
    gm.is_sound()
    gm.submit("Start round 1")

    player.click("Fireball 10 PPE")
    player.fill(player.call, Snik=True, Grub=True, Damage="1 1 1 1")
    expect(player.call.get_by_label("Mage", exact=True)).to_be_disabled()
    player.is_sound()
    player.click("Use fireball")
    expect(player.card("Mage")).to_contain_text("PPE10 / 20")
    expect(gm.narration.locator(".chip")).to_have_text(
        [re.compile("Snik (saved|failed)"), re.compile("Grub (saved|failed)")]
    )

    def play_on(until):
        """The bots play the goblins, and the mage takes what comes and strikes hard."""
        while not until(state := refreshed(fight).state):
            assert fight.seq < 100
            gm.reaches(fight.seq)
            awaited = state["prompts"][0]["combatant"] if state["prompts"] else state["turn"]
            if awaited == "mage" and not state["prompts"]:
                gm.fill(gm.call, Strike=20, Damage="6 6")
                gm.call.get_by_role("button", name="sword").first.click()
            elif awaited in ("mage", None):
                gm.choose("take_hit" if awaited else "next_round")
            else:
                gm.click("Play for them: Snik" if awaited == "snik" else "Play for Foes")
            expect(gm.narration.locator(".seq").last).not_to_have_text(str(fight.seq))

    play_on(until=lambda state: state["turn"] == "mage" and not state["prompts"])
    player.reaches(fight.seq)
    player.fill(player.call, Strike=19, Damage=1)
    player.call.get_by_role("button", name=re.compile("Strike, Grub, .*tackle")).click()
    expect(player.card("Grub").locator(".borne")).to_have_text("knocked down · for 1 more turn")
    play_on(until=lambda state: state["decided"])

    expect(player.call).to_contain_text("Victory for Heroes")
    log = fight.log()
    assert {record["action"].get("actor") for record in log if record["by"]["role"] == "bot"} == {"snik", "grub"}
    assert log[1]["rolls"] == [] and "adjust" not in {record["action"]["type"] for record in log}


def test_an_effect_shows_who_saved_and_its_condition_says_when_it_ends(gm, owner):
    fight = owner.start(dict.fromkeys("abc", FIGHTER))
    gm.open(fight).click("Effect")
    gm.fill(gm.dialog, B=True, C=True)
    gm.click("dazzled", gm.dialog)
    gm.fill(gm.dialog, Save=True, Damage="2D6")
    gm.click("magic", gm.dialog)
    gm.is_sound()
    gm.submit("Apply", **{"B: save": 12, "C: save": 11})
    expect(gm.call.get_by_role("heading")).to_have_text("The GM: roll damage")
    gm.fill(gm.call, Damage="2 2")
    gm.click("Enter roll")
    expect(gm.narration.locator(".chip")).to_have_text(["B saved", "C failed"])
    expect(gm.page.locator(".borne")).to_have_text("dazzled · until round 2 ends")
    gm.is_sound()
    gm.click("End dazzled for C")
    expect(gm.page.locator(".borne")).to_have_count(0)

    tokens = gm.page.get_by_role("group", name="Order of play").get_by_role("listitem")
    tokens.nth(2).drag_to(tokens.nth(1))
    expect(tokens.locator(".name")).to_have_text(["A", "C", "B"])
    gm.click("More")
    gm.click("Set the order…")
    gm.submit("Change the order", Has_the_turn="B")
    expect(gm.call.get_by_role("heading")).to_have_text("B’s turn")


@pytest.mark.slow
def test_a_player_makes_a_check_and_is_offered_none_of_the_gms_fields(owner, sign_in):
    fight = owner.start({"a": {"skills": {"climb": "Great"}}, "b": {}}, "fudge", dice="server")
    player = sign_in(fight.seat("player", "a", "b").api.token)
    player.click("Check for A")
    player.click("climb", player.dialog)
    expect(player.dialog.locator("label")).to_have_text(["Name", "Against", "Under"])
    player.submit("Roll", Against=-20)
    expect(player.narration.locator(".chip")).to_have_text("A succeeded")

    player.click("All actions…")
    types = player.dialog.get_by_label("Action", exact=True)
    for type in types.locator("option").all_inner_texts():
        types.select_option(label=type)
        offered = set(player.dialog.locator("label").all_inner_texts())
        assert offered.isdisjoint({"Modifier", "Difficulty", "Knowledge", "Armor", "Formula", "Secret"}), type


@pytest.mark.slow
@pytest.mark.parametrize("system", ENGINES)
def test_every_common_move_is_picked_for_a_sheet_as_it_is_and_can_be_edited(gm, owner, system):
    (stock,) = (each["stock"]["moves"] for each in ok(owner.get("/systems"))["systems"] if each["name"] == system)
    pools = {pool: 50 for move in stock for pool in move.get("spends", {})}
    sheet = {"pools": pools} | {"palladium": FIGHTER, "duel": {"force_user": True}}.get(system, {})
    fight = owner.create({"a": sheet, "b": sheet | {"moves": stock}}, system)
    gm.open(fight).click("Adjust A")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    for move in stock:
        gm.click(move["id"], gm.dialog.get_by_role("group", name="Add a common move"))
    gm.dialog.locator(".moves summary").first.click()
    gm.is_sound()
    gm.submit("Adjust", Cost=3)
    picked, given = (combatant["sheet"]["moves"] for combatant in refreshed(fight).state["combatants"].values())
    assert picked == [given[0] | {"cost": 3}, *given[1:]]
