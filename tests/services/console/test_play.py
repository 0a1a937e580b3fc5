"""Playing by clicking."""

import re

import pytest
from playwright.sync_api import expect

from rules.registry import ENGINES
from tests.harness.api import FIGHTER, ok
from tests.services.console.console import Console, expect_fault, refreshed

# Nobody defends, so that the server's dice bring the fight to an end soon.
EAGER = ("start", "next_round", "roll_lock", "take_hit", "draw", "strike", "attack", "enter_strike", "pass")


@pytest.mark.parametrize("system", ENGINES)
@pytest.mark.slow
def test_a_gm_and_a_player_play_an_example_to_its_winner(browser, gm, owner, system):
    example = ok(owner.get("/examples"))["examples"][system]["encounter"]
    gm.page.get_by_role("button", name=example["name"]).click()
    fight = gm.shown_fight(owner)
    hero = next(iter(fight.state["combatants"].values()))
    gm.click("Invite")
    gm.fill(gm.dialog, Label="Hero's player", **{hero["name"]: True})
    gm.click("Make a link")
    player = Console(browser.page(gm.page.get_by_role("textbox", name="Invitation link").input_value()), gm.url)
    expect(gm.dialog).to_contain_text("opens only on this computer")
    expect(gm.dialog.get_by_label(hero["name"], exact=True)).not_to_be_checked()
    gm.click("Copy Invitation link")
    expect(gm.dialog.get_by_role("status")).not_to_be_empty()
    gm.click("Close", gm.dialog)

    while not refreshed(fight).state["decided"]:
        assert fight.seq < 300
        choices = [choice for choice in ok(fight.get("/choices"))["choices"] if choice["type"] in EAGER]
        choice = min(choices, key=lambda choice: EAGER.index(choice["type"]))
        chooser = player if choice.get("actor") == hero["id"] else gm
        chooser.reaches(fight.seq)
        chooser.choose(choice["type"])
        chooser.reaches(fight.seq + 1)

    side = fight.state["winner"]
    winner = fight.state["combatants"].get(side, {"name": side})["name"]
    for console in (gm, player):
        expect(console.call).to_contain_text(f"Victory for {winner}")
    assert {record["by"]["role"] for record in fight.log()} == {"gm", "player"}
    player.is_sound()


def test_a_prompt_draws_its_blow_and_gives_each_answer_its_cost_and_odds(gm, owner):
    fight = owner.start(dice="mixed", deadline=600)
    fight.strike(12)
    gm.open(fight)
    expect(gm.call.get_by_role("heading")).to_have_text("B: defend")
    expect(gm.call.get_by_role("timer")).to_have_text(re.compile(r"The clock answers in \d:\d\d\."))
    expect(gm.page.locator(".tie-label.blow")).to_have_text("sword 12")
    expect(gm.call.get_by_role("button", name="Parry sword")).to_contain_text(re.compile("45%.*free"))
    expect(gm.call.get_by_role("button", name="Dodge")).to_contain_text(re.compile("45%.*1 attack"))

    gm.fill(gm.call, Parry=18)
    gm.choose("entangle")
    expect_fault(gm.call.get_by_label("Parry", exact=True), "Type it under Entangle")
    gm.fill(gm.call, Parry="", Entangle=18)
    gm.choose("entangle")
    expect(gm.page.locator(".tie-label")).to_have_text("entangle 18")
    expect(gm.card("A")).to_contain_text("held by B")


def test_range_and_a_lock_are_drawn(gm, owner):
    fight = owner.start({id: {"weapons": [{"id": "saber"}]} for id in "ab"}, "duel", dice="mixed")
    fight.act("attack", "a", target="b", rolls={"attack": 12})
    fight.act("block", "b", rolls={"block": 12})
    gm.open(fight)
    expect(gm.page.locator(".tie.lock")).to_have_count(1)
    expect(gm.page.locator("path.range")).to_have_count(1)
    expect(gm.call.get_by_role("button", name="Roll lock")).to_have_count(2)


def test_typed_dice_a_modifier_and_a_note_go_with_one_click_and_outlive_a_refusal(browser, gm, owner):
    fight = owner.start(dice="mixed")
    gm.open(fight).fill(gm.call, Strike=21, Damage="3 4", Modifier=2, Emote_or_note="lunges")
    gm.choose("strike")
    expect_fault(gm.call.get_by_label("Strike", exact=True), "21 is not on a die")
    browser.forgive("422")

    gm.fill(gm.call, Strike=15)
    gm.call.locator("[data-action=strike]").first.dblclick(delay=150)
    gm.reaches(3)
    expect(gm.call.get_by_label("Emote or note")).to_have_value("")
    assert [record["action"] for record in fight.log()[2:]] == [
        {"type": "strike", "actor": "a", "target": "b", "weapon": "sword", "expected_seq": 2}
        | {"note": "lunges", "modifier": 2, "rolls": {"strike": 15, "damage": [3, 4]}}
    ]


def test_table_dice_are_asked_for_and_given_from_the_keyboard(gm, owner):
    fight = owner.create({"a": {}, "b": {}}, "fudge", dice="table")
    gm.open(fight).call.get_by_role("button", name="Start").press("Enter")
    for name, typed in (("A", "+0-0"), ("B", "+3")):
        expect(gm.call.get_by_role("heading")).to_have_text(f"{name}: roll initiative")
        gm.page.keyboard.type(typed[:1])
        gm.reaches(fight.act("ruling", note="A record arrives in mid-roll.")["seq"])
        gm.page.keyboard.type(typed[1:] + "\n")
    expect(gm.call.get_by_role("heading")).to_have_text("B’s turn")
    assert [(roll["faces"], roll["total"]) for roll in fight.log()[-1]["rolls"]] == [([1, 0, -1, 0], 0), ([], 3)]


def test_what_people_type_for_dice_is_read_as_they_mean_it(gm):
    cases = [
        (" 15 ", "1D20", 15),
        ("7", "2D6", {"total": 7}),
        ("7", "", {"total": 7}),
        *((typed, "2D6", [3, 4]) for typed in ("3 4", "3,4", "3, 4", "3+4", "3 + 4", "3\u00a04", "３ ４")),
        ("+0−+", "4dF", "+0-+"),
        ("0000", "4dF", "0000"),
        ("0", "4dF", {"total": 0}),
        ("−2", "4dF", {"total": -2}),
        ("1 0 -1 1", "4dF", [1, 0, -1, 1]),
        ("seven", "2D6", "seven"),
        ("", "2D6", None),
    ]
    read = "cases => import('/console/forms/dice.js').then(dice => cases.map(each => dice.readDice(...each)))"
    assert gm.page.evaluate(read, [list(case) for case in cases]) == [meant for *_, meant in cases]


def test_every_action_of_every_system_has_a_form(gm, owner):
    with_dialogs_of_their_own = {
        "join",
        "join_roster",
        "adjust",
        "close",
        "roll",
        "reorder",
        "set_options",
        "set_orders",
    }
    for name, engine in ENGINES.items():
        gm.open(owner.start({id: {"hp": 9} if name == "palladium" else {} for id in "ab"}, name, "mixed"))
        gm.click("All actions…")
        for type in engine.actions.keys() - with_dialogs_of_their_own:
            gm.dialog.get_by_label("Action", exact=True).select_option(type)
            expect(gm.dialog.locator(".intro")).to_contain_text(engine.actions[type].__doc__.replace("`", "")[:30])


def test_the_full_form_takes_several_combatants_and_someone_elses_dice(gm, owner):
    fight = owner.start({id: {} for id in "abc"}, "fudge", dice="mixed")
    gm.open(fight).click("All actions…")
    gm.fill(gm.dialog, Emote_or_note="sneers", Action="Repartee")
    gm.fill(gm.dialog, Target="B", Intention="Goad", Knowledge=2, C=True, Modifier=-1)
    gm.dialog.get_by_text("Typed dice").click()
    gm.fill(gm.dialog, **{"Add someone’s dice": "B"})
    gm.fill(gm.dialog.get_by_role("group", name="B", exact=True), Repartee="--00")
    gm.is_sound()
    gm.submit("Declare")
    assert fight.log()[-1]["action"] == (
        {"type": "repartee", "actor": "a", "target": "b", "intention": "goad", "knowledge": 2, "helpers": ["c"]}
        | {"note": "sneers", "modifier": -1, "rolls": {"b.repartee": "--00"}, "expected_seq": 2}
    )


def test_the_gm_adjusts_only_what_was_touched(browser, gm, owner):
    fight = owner.start({"a": FIGHTER | {"orders": "always parry", "bonuses": {"parry": 2}}, "b": FIGHTER})
    gm.open(fight).click("Adjust A")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    gm.fill(gm.dialog, HP="-5", SDC="=-3", PP=18, Parry="")
    gm.click("Adjust", gm.dialog)
    expect_fault(gm.dialog.get_by_label("SDC").first, "SDC must be at least 0")
    browser.forgive("422")

    gm.reaches(fight.act("adjust", "a", add={"hp": -1}, set={"ps": 20})["seq"])
    gm.submit("Adjust", SDC="3")
    a = refreshed(fight).state["combatants"]["a"]
    assert (a["hp"], a["sdc"], a["sheet"]["pp"], a["sheet"]["ps"], a["sheet"]["bonuses"]["parry"]) == (14, 3, 18, 20, 0)
    assert a["sheet"]["orders"]["always"] == ["parry"]
    expect(gm.card("A")).to_contain_text("14 / 20")
    expect(gm.page.get_by_role("button", name="Adjust A")).to_be_focused()


def test_the_gm_adds_removes_closes_and_deletes(gm, owner):
    fight = owner.start()
    gm.open(fight).click("Join")
    gm.submit("Join", Name="Rat", HP=2, Count=2)
    gm.click("More for Rat 2")
    gm.click("Leave Rat 2")
    gm.submit("Leave", Note="bolts")
    expect(gm.card("Rat 2").locator(".chip")).to_have_text("left")
    gm.click("More")
    gm.click("Close the fight…")
    gm.submit("Close for good")
    expect(gm.call).to_contain_text("This fight is closed")
    expect(gm.page.get_by_role("button", name="Undo")).to_be_disabled()
    gm.click("More")
    gm.click("Delete the fight…")
    gm.submit("Move to the trash")
    expect(gm.page.get_by_text("No fights yet.")).to_be_visible()
    assert fight.get().status_code == 404
