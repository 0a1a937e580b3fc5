from playwright.sync_api import expect

from services.runtime.example_fights import example_fights
from tests.harness.api import Fight, ok


def test_mega_damage_pools_notes_and_hit_dice_are_shown_and_edited(gm, owner):
    fight = Fight(owner, ok(owner.post("/encounters", example_fights()["rifts"]["encounter"])))
    gm.open(fight).click("Adjust Vesna")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    gm.submit("Adjust", Armor_MDC="-7", Charges="-2", Notes="Paid up.\nLeaving town.")
    expect(gm.card("Vesna")).to_contain_text("23 / 30")
    expect(gm.card("Scrap crawler")).to_contain_text("40 / 40")
    gm.click("Join")
    gm.submit("Join", Name="Drone", MDC="1D4x10")
    everyone = ok(fight.get())["state"]["combatants"]
    assert (everyone["vesna"]["pools"], everyone["vesna"]["sheet"]["notes"]) == (
        {"charges": 10},
        "Paid up.\nLeaving town.",
    )
    assert everyone["drone"]["mdc"] in (10, 20, 30, 40)
