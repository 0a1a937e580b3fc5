"""Buttons, prompts and cards say what they will do, and what is so."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.harness.api import FIGHTER
from tests.services.console.console import Console, refreshed


def test_a_button_names_its_weapon_when_a_target_leaves_only_one(gm, owner):
    shooter = {"weapons": [{"id": "pistol", "ranged": True}]}
    fight = owner.start({"b": {}, "a": shooter, "c": {}}, "duel", dice="mixed")
    fight.act("take_cover", "b", cover="full")
    gm.open(fight)
    expect(gm.call.locator(".variants")).to_contain_text(re.compile(r"B\s*unarmed"))
    expect(gm.call.get_by_role("button", name="Attack, C, pistol")).to_be_visible()


def test_range_and_intention_are_picked_beside_the_targets(gm, owner):
    fight = owner.start({"a": {"weapons": [{"id": "bow", "ranged": True}]}, "b": {}}, "fudge", dice="mixed")
    expect(gm.open(fight).call.get_by_label("Range")).to_have_value("medium")
    gm.fill(gm.call, Range="Long", Attack="----")
    gm.click("Attack, B, bow")
    gm.reaches(3)
    gm.fill(gm.call, Intention="Goad")
    gm.is_sound()
    gm.click("Repartee, B")
    gm.reaches(4)
    shot, taunt = (record["action"] for record in fight.log()[2:])
    assert (shot["range"], taunt["intention"]) == ("long", "goad")


def test_namesakes_have_a_row_each_and_only_a_defense_has_a_chance(gm, owner):
    guard = FIGHTER | {"name": "Guard"}
    fight = owner.start({"a": FIGHTER, "b": guard, "c": guard}, dice="mixed")
    expect(gm.open(fight).call.locator(".target .name")).to_have_text(["Guard (b)", "Guard (c)"])
    expect(gm.card("Guard (c)")).to_be_visible()
    fight.strike()
    expect(gm.call.locator("[data-action=dodge] .chance")).to_have_text("45%")
    expect(gm.call.locator("[data-action=simultaneous]").first).to_contain_text("1 attack")
    expect(gm.call.locator("[data-action=simultaneous] .chance, [data-action=take_hit] .chance")).to_have_count(0)
    expect(gm.page.get_by_role("button", name="Join")).to_be_disabled()

    fight.act("entangle", "b", rolls={"entangle": 19})
    fight.act("next_round", force=True, rolls={"a.initiative": 3, "b.initiative": 2, "c.initiative": 1})
    expect(gm.call.locator("[data-action=release]")).to_contain_text("free")
    expect(gm.call.locator("[data-action=release] .chance")).to_have_count(0)


def test_a_roll_prompt_shows_the_blow_and_a_won_fight_waits_for_nobody(gm, owner, sign_in):
    fight = owner.start({"a": FIGHTER, "b": {"hp": 1}})
    player = sign_in(fight.seat("player", "b").api.token)
    fight.act("strike", "a", target="b", weapon="sword")
    expect(gm.open(fight).call).to_contain_text("A: Strike B (sword).")
    gm.fill(gm.call, Strike=14)
    gm.click("Enter roll")
    player.call.locator("[data-action=dodge]").click()
    expect(player.call.get_by_role("heading")).to_have_text("B: roll dodge")
    expect(player.call.get_by_role("listitem")).to_contain_text("A · sword14")
    player.fill(player.call, Dodge=2)
    player.click("Enter roll")
    expect(gm.call.get_by_role("listitem")).to_contain_text("sword at B14")
    expect(gm.call).to_contain_text("B rolled 2 for dodge.")
    gm.fill(gm.call, Damage=7)
    gm.click("Enter roll")
    expect(player.call).to_contain_text("Victory for A")
    expect(player.call).not_to_contain_text("Waiting")


def test_a_card_shows_pools_notes_and_mega_damage(gm, owner):
    knight = {"mdc": 80, "armor": {"mdc": 50}, "auto_dodge": 0, "pools": {"ppe": 40}, "notes": "Sworn.\n\nAfraid."}
    fight = owner.start({"a": knight, "b": FIGHTER | {"armor": {"ar": 12, "sdc": 30}}})
    fight.act("adjust", "a", add={"pools.ppe": -15, "armor_mdc": -20})
    card = gm.open(fight).card("A")
    expect(card.locator(".gauge")).to_have_text(["MDC80 / 80", "Armor MDC30 / 50", "PPE25 / 40", "Attacks1 left"])
    expect(card.locator(".chip")).to_have_text("auto dodge: 0")
    card.get_by_text("Notes").click()
    assert card.locator(".notes p").inner_text() == knight["notes"]
    expect(gm.card("B")).to_contain_text("Armor SDC30 / 30")


def test_adjust_takes_spoken_orders_and_clears_a_skill(gm, owner):
    fight = owner.start({"a": {"skills": {"sword": "Great"}, "orders": "always parry"}, "b": {}}, "fudge")
    gm.open(fight).click("Adjust A")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    expect(gm.dialog.get_by_label("Orders")).to_have_value("always parry")
    gm.submit("Adjust", Orders="always dodge; never block", Sword="")
    sheet = refreshed(fight).state["combatants"]["a"]["sheet"]
    assert (sheet["orders"], sheet["skills"]) == ({"always": ["dodge"], "never": ["block"]}, {})


def test_the_countdown_follows_the_services_clock_and_a_revoked_player_loses_their_buttons(browser, service, owner):
    fight = owner.start(dice="mixed", deadline=600)
    fight.strike()
    seat, page = fight.seat("player", "b"), browser.page()
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=3))
    page.goto(f"{service.url}/#token={seat.api.token}")
    player = Console(page, service.url)
    expect(player.call.get_by_role("timer")).to_have_text(re.compile(r"The clock answers in (9:\d\d|10:0\d)\."))
    expect(page.locator(".lamp")).to_have_text("Live")
    fight.delete(f"/seats/{seat.seat_id}")
    expect(page.locator("[data-action]")).to_have_count(0)


def test_a_force_power_is_cast_blocked_into_a_lock_and_turned_back(gm, owner):
    lightning = {"id": "force lightning", "force": True, "effect": {"damage": "4D6"}}
    sheets = {"a": {"force_user": True, "moves": [lightning]}, "b": {"force_user": True}}
    fight = owner.start(sheets, "duel", dice="mixed")
    gm.open(fight).fill(gm.call, Force=11)
    gm.click("Use force", gm.call)
    gm.call.get_by_role("button", name="force lightning").click()
    gm.reaches(3)
    gm.fill(gm.call, Force=11)
    gm.choose("force_block")
    gm.reaches(4)
    assert len(refreshed(fight).state["locks"]) == 1
    for seq, die in ((5, 3), (6, 18)):
        gm.fill(gm.call, Lock=die)
        gm.choose("roll_lock")
        gm.reaches(seq)
    assert fight.log()[2]["action"]["move"] == "force lightning"
    a, b = refreshed(fight).state["combatants"].values()
    assert (fight.state["locks"], a["hp"] < a["sheet"]["hp"], b["hp"]) == ([], True, b["sheet"]["hp"])
