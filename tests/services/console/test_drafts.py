"""What a person types is neither lost, nor doubled, nor applied to something that they did not see."""

import random

import pytest
from playwright.sync_api import expect

from tests.harness.api import FIGHTER, Api, ok
from tests.harness.service import serving
from tests.services.console.console import PHONE, expect_fault, refreshed
from tests.services.console.network import Network

POST = "She lunges.\n\nThe blade <b>sings</b>."


def emote(within):
    return within.get_by_label("Emote or note")


def test_one_draft_serves_the_buttons_and_the_full_form_and_outlives_a_tab_and_a_reload(gm, owner):
    fight = owner.start(dice="mixed")
    gm.open(fight).fill(gm.call, Strike=15, Modifier="+2", Emote_or_note=POST)
    gm.tab("Timeline")
    gm.tab("Fight")
    gm.click("All actions…")
    expect(emote(gm.dialog)).to_have_value(POST)
    gm.fill(gm.dialog, Damage="3 4", Weapon="—")
    gm.page.reload()
    expect(gm.call.get_by_label("Damage")).to_have_value("3 4")
    gm.fill(gm.call, Damage="3")
    gm.reaches(fight.act("ruling", note="This asks nobody anything new.")["seq"])
    gm.click("All actions…")
    gm.submit("Declare")

    assert fight.log()[-1]["action"] == (
        {"type": "strike", "actor": "a", "target": "b", "expected_seq": 3}
        | {"note": POST, "modifier": 2, "rolls": {"strike": 15, "damage": {"total": 3}}}
    )
    expect(emote(gm.call)).to_have_value("")
    assert gm.narration.locator("q").last.inner_text() == POST


def test_a_lost_answer_doubles_nothing_and_leaves_nothing_behind(browser, gm, owner):
    fight = owner.start(dice="mixed")
    network = Network(gm.open(fight).page)

    gm.click("Adjust A")
    gm.fill(gm.dialog, HP="-5")
    network.loses("answers", lambda: gm.click("Adjust", gm.dialog))
    expect(gm.dialog.get_by_role("status")).to_contain_text("Your change is kept")
    gm.click("Close", gm.dialog)
    expect(gm.card("A")).to_contain_text("15 / 20")
    gm.click("Undo")
    expect(gm.page.get_by_text("Your last change is still on its way")).to_be_visible()
    gm.click("Adjust A")
    gm.fill(gm.dialog, HP="-5")
    gm.click("Adjust", gm.dialog)
    network.mend()
    expect(gm.dialog).to_have_count(0)
    assert len(set(network.keys)) == 1
    assert refreshed(fight).state["combatants"]["a"]["hp"] == 15

    for seq, lost, type, die in ((4, "answers", "strike", "Strike"), (5, "requests", "parry", "Parry")):
        gm.fill(gm.call, Emote_or_note=lost, **{die: 15})
        network.loses(lost, lambda type=type: gm.choose(type))
        gm.page.reload()
        network.mend()
        gm.reaches(seq)
        expect(emote(gm.call)).to_be_editable()
        expect(emote(gm.call)).to_have_value("")
    assert [(each["action"]["note"], each["action"]["rolls"]) for each in fight.log()[3:]] == [
        ("answers", {"strike": 15}),
        ("requests", {"parry": 15}),
    ]
    browser.forgive("Failed to load resource")


def test_what_was_begun_for_one_attack_does_not_answer_the_next(browser, gm, owner):
    def next_attack():
        fight.act("take_hit", "b")
        fight.act("pass", "b")
        gm.reaches(fight.strike()["seq"])

    fight = owner.start({"a": FIGHTER | {"attacks": 4}, "b": FIGHTER | {"hp": 90, "attacks": 4}}, dice="mixed")
    fight.strike()
    gm.open(fight).click("All actions…")
    next_attack()
    gm.click("Declare", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Nothing was done, because the fight has moved on. A ")
    gm.click("Close", gm.dialog)

    gm.fill(gm.call, Dodge=19)
    next_attack()
    expect(gm.call).to_contain_text("You began this before the fight moved on.")
    gm.choose("dodge")
    expect(gm.page.get_by_text("Nothing was done")).to_be_visible()
    assert ok(fight.get())["seq"] == fight.seq
    gm.choose("dodge")
    gm.reaches(fight.seq + 1)
    assert fight.log()[-1]["action"]["rolls"] == {"dodge": 19}
    browser.forgive("409")


def test_undo_rewind_and_adjust_touch_only_what_was_on_the_screen(browser, gm, owner):
    fight = owner.start(dice="mixed")
    for actor in "aba":
        fight.act("adjust", actor, add={"hp": -1})
    gm.open(fight).page.get_by_role("button", name="Undo").dblclick(delay=200)
    gm.reaches(6)

    gm.click("Adjust A")
    gm.fill(gm.dialog, HP="=12")
    gm.reaches(fight.act("adjust", "a", add={"hp": -9})["seq"])
    gm.click("Adjust", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("has moved on")
    gm.submit("Adjust")

    gm.open(fight, "timeline?at=3").click("Rewind here")
    refreshed(fight).strike()
    expect(gm.page.get_by_text("of 9")).to_be_visible()
    gm.click("Rewind", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("has moved on")
    assert [each["action"]["type"] for each in fight.log()[5:]] == ["undo", "adjust", "adjust", "strike"]
    browser.forgive("409")


def test_a_phone_has_the_last_post_and_the_emote_above_the_buttons(owner, sign_in):
    fight = owner.start(dice="server")
    first, second = fight.state["order"]
    fight.act("other", first, note="\n\n".join(["A long and careful paragraph of the opponent's post."] * 5))
    player = sign_in(fight.seat("player", second).api.token, **PHONE)
    post = player.page.locator(".latest")
    expect(post.get_by_role("button", name="Read more")).to_be_visible()
    box, buttons = emote(player.call).bounding_box(), player.call.locator(".means").bounding_box()
    assert box["y"] + box["height"] <= min(buttons["y"], PHONE["viewport"]["height"])
    player.click("Read more", post)
    assert post.locator("p").evaluate("text => text.scrollHeight === text.clientHeight")
    assert post.inner_text().count("post.\n\nA long") == 4
    player.is_sound()


def test_initiative_is_typed_as_the_die_fell_in_every_round(gm, owner):
    fight = owner.create({"a": {"hp": 9}, "b": {"hp": 9}}, dice="mixed")
    gm.open(fight).fill(gm.call, **{"A: initiative": "12+3", "B: initiative": 5})
    gm.choose("start")
    expect_fault(gm.call.get_by_label("A: initiative"), "Type only what the die shows")
    gm.fill(gm.call, **{"A: initiative": 12})
    gm.choose("start")
    gm.reaches(2)
    while refreshed(fight).state["turn"]:
        fight.act("pass", fight.state["turn"])
    gm.fill(gm.call, **{"A: initiative": 3, "B: initiative": 17})
    gm.choose("next_round")
    expect(gm.call.get_by_role("heading")).to_have_text("B’s turn")
    assert [roll["total"] for roll in fight.log()[-1]["rolls"]] == [3, 17]


@pytest.mark.slow
def test_through_lost_answers_reloads_and_restarts_each_action_is_logged_once_as_typed(browser, sign_in, tmp_path):
    rng = random.Random(14)
    mishaps = [(lost, then) for lost in ("requests", "answers") for then in ("wait", "click", "reload", "restart")] * 2
    rng.shuffle(mishaps)
    with serving(tmp_path, FRACAS_RATE_LIMIT=0) as service, service.client() as http:
        tough = FIGHTER | {"hp": 900, "attacks": 20}
        fight = Api(http, service.token).start({"a": tough, "b": tough}, dice="mixed")
        seats = {"a": fight.seat("gm"), "b": fight.seat("player", "b")}
        consoles = {id: sign_in(seat.api.token, service.url) for id, seat in seats.items()}
        networks = {id: Network(console.page) for id, console in consoles.items()}
        intended = []
        for number, (lost, then) in enumerate(mishaps):
            choice = ok(fight.get("/choices"))["choices"][0]
            console = consoles[choice["actor"]]
            network, type, die = networks[choice["actor"]], choice["type"], rng.randint(6, 19)
            console.reaches(2 + number)
            console.fill(console.call, Emote_or_note=f"Post {number}.\n\nMore.", **{type.capitalize(): die})
            intended.append((choice["actor"], type, f"Post {number}.\n\nMore.", {type: die}))
            network.loses(lost, lambda console=console, type=type: console.choose(type))
            if then == "click":  # On whatever the page offers by now.
                for button in console.call.locator("[data-action]").all()[:1]:
                    button.dispatch_event("click")
            elif then == "reload":
                console.page.reload()
            elif then == "restart":
                service.stop()
                service.start()
            network.mend()
            console.reaches(3 + number)
            expect(console.call.locator("textarea[readonly]")).to_have_count(0)
        actions = [record["action"] for record in fight.log()[2:]]
        assert [(each["actor"], each["type"], each["note"], each["rolls"]) for each in actions] == intended
        for console in consoles.values():
            console.page.close()
    browser.forgive("Failed to load resource")


def test_what_is_typed_in_a_dialog_outlives_a_reload_until_it_is_sent(gm, owner):
    fight = owner.start(dice="mixed")
    gm.open(fight).click("Adjust A")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    gm.fill(gm.dialog, SDC="-5", PP=18, Note="a trap")
    gm.page.reload()
    gm.click("Adjust A")
    gm.submit("Adjust")
    declared = fight.log()[-1]["action"]
    assert (declared["add"], declared["set"], declared["note"]) == ({"sdc": -5}, {"sheet.pp": 18}, "a trap")
    gm.page.reload()
    gm.click("Adjust A")
    expect(gm.dialog.get_by_label("Note", exact=True)).to_have_value("")


def test_rows_that_are_added_or_removed_in_a_dialog_outlive_a_reload(gm, owner):
    fight = owner.start(system="duel", sheets={"a": {}, "b": {}})
    gm.open(fight).click("Join")
    gm.fill(gm.dialog, Name="Cy")
    gm.dialog.get_by_text("Traits, weapons and orders").click()
    weapons = gm.dialog.get_by_role("group", name="Weapons")
    for name in ("knife", "saber"):
        gm.click("Add weapon", weapons)
        weapons.get_by_label("Name", exact=True).last.fill(name)
    weapons.get_by_role("button", name="Remove weapon").first.click()
    gm.click("force push", gm.dialog)
    for _ in range(2):  # Putting them back must not count as adding them.
        gm.page.reload()
        gm.click("Join")
    gm.submit("Join", Force_user=True)
    sheet = fight.log()[-1]["action"]["combatant"]
    assert [[each["id"] for each in sheet[name]] for name in ("weapons", "moves")] == [["saber"], ["force push"]]
