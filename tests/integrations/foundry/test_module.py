"""The module as it is installed, in a browser for each person, on a stand-in for Foundry and a real Fracas."""

import json

import pytest
from playwright.sync_api import expect

from tests.harness.api import ok
from tests.harness.lost_records import saved
from tests.harness.waiting import eventually
from tests.integrations.foundry.people import TRAP, Person, add_token


def start(gm, key):
    gm.connect(key.token)
    gm.press("Send to Fracas")
    gm.dialog.get_by_label("Kara's side").fill("Kara")
    gm.submit()
    return gm.fight(key)


def actions(fight):
    return [(record["action"]["type"], record["action"].get("on_behalf_of")) for record in fight.log()[1:]]


@pytest.fixture
def duel(browser, world, key):
    """Ann's Kara against Bob's Wick. It is Kara's turn."""
    add_token(world, "kara", "Kara", 18, owner="ann")
    add_token(world, "wick", "Wick", 12, owner="bob")
    gil, ann, bob = (Person(browser, world, user) for user in ("gil", "ann", "bob"))
    return gil, ann, bob, start(gil, key)


def test_a_gm_and_two_players_fight_with_a_hidden_foe_an_undo_and_a_correction(browser, world, key):
    # Given two tokens of one name, a wounded hero, someone hidden, and a saved sheet.
    add_token(world, "kara", "Kara", 18, owner="ann", hp=(15, 20), sdc=(0, 10))
    add_token(world, "jackal1", "Jackal", 9, base="jackal")
    add_token(world, "jackal2", "Jackal", 15, base="jackal", hp=(4, 4), sdc=(3, 3))
    add_token(world, "wick", f"Wick {TRAP}", 12, owner="bob")
    add_token(world, "lurker", "Lurker", 3, hidden=True)
    jackal = {"name": "Jackal", "id": "jackal", "count": 3, "hp": "1D4", "weapons": [{"id": "bite", "damage": "1D6"}]}
    ok(key.request("PUT", "/sheets/palladium/jackal", json=jackal))
    gil, ann, bob = (Person(browser, world, user) for user in ("gil", "ann", "bob"))
    fight = start(gil, key)
    combatants = fight.state["combatants"]
    bound = [combatants[id]["meta"]["foundry_token"] for id in fight.state["order"]]
    assert bound == [f"scene.t-{each}" for each in ("kara", "jackal2", "wick", "jackal1", "lurker")]
    assert [combatants[id]["visibility"] for id in ("kara", "jackal", "lurker")] == ["open", "veiled", "hidden"]
    assert [combatants["kara"][name] for name in ("hp", "sdc", "mdc", "attacks_left")] == [15, 0, None, 2]
    assert (combatants["jackal"]["hp"], combatants["jackal"]["sheet"]["weapons"][0]["id"]) == (4, "bite")

    # When Ann strikes, with a double click, the card is hers alone, and all see her die.
    ann.cards.get_by_label("Emote").fill(TRAP)
    expect(bob.cards).to_have_count(0)
    ann.load(12)
    ann.button("Strike Jackal (jackal) (sword)").dblclick()
    expect(bob.chat).to_contain_text("1d20 = 12")
    expect(bob.told.last).to_contain_text("12 + 2 skill + 1 WP = 15")
    gil.choose("Take hit")
    ann.choose("Roll 2D6 for damage", 3, 4)
    bob.sees_tracks("jackal2", 0, 0)
    bob.sees_tracks("jackal1", 20, 10)
    bob.sees("game.actors.get('jackal2').effects.contents.length", 1)
    bob.sees("ui.combat.viewed.turns.filter(each => each.defeated).map(each => each.id)", ["c-jackal2"])
    bob.sees_turn("c-wick")
    assert actions(fight)[-4:] == [("start", None), ("strike", "Ann"), ("take_hit", "Gil"), ("roll", "Ann")]
    damage = fight.log()[-1]
    assert (damage["by"]["role"], {roll["source"] for roll in damage["rolls"]}) == ("player", {"foundry"})

    # Then an undo, a redo and a correction each reach the actors and the tracker.
    gil.press("Undo")
    ann.sees_tracks("jackal2", 4, 3)
    ann.sees_turn("c-kara")
    ann.sees("game.actors.get('jackal2').effects.size", 0)
    expect(ann.chat.locator(".fracas-undone").first).to_contain_text("Kara strikes")
    gil.press("Redo")
    ann.sees_tracks("jackal2", 0, 0)
    expect(ann.chat.locator(".fracas-undone")).to_have_count(0)
    fight.write("/amendments", {"record": damage["seq"], "rolls": {"damage": [2, 2]}})
    ann.sees_tracks("jackal2", 3, 0)

    # The GM's dice are never shown. A defense has its odds, and the jackal's damage needs no click.
    gil.choose("Strike Kara (bite)", 14, 5)
    expect(ann.button("Parry (sword)")).to_have_text("Parry (sword) 35%")
    ann.choose("Parry (sword)", 2)
    bob.sees_tracks("kara", 10, 0)
    expect(bob.button("Strike Kara (sword)")).to_be_visible()
    for player in (ann, bob):
        expect(player.chat).to_contain_text(TRAP[:28])
        expect(player.page.locator("img, .enriched")).to_have_count(0)
        text = player.page.locator("body").inner_text()
        assert [secret for secret in ("Lurker", "1d20 = 14", "privately") if secret in text] == []
    assert "frk_" not in json.dumps(world.writes) and "frs_" not in json.dumps(world.writes)
    assert ok(fight.get("/verification"))["ok"]


@pytest.mark.slow
def test_only_an_owners_public_roll_or_click_counts(browser, duel):
    gil, ann, bob, fight = duel
    request = "ChatMessage.create({whisper: ['gil'], flags: {fracas: {request: given}}})"
    cases = [
        ("/actions", {"type": "pass", "actor": "kara"}, "You do not own that token"),
        ("/actions", {"type": "adjust", "actor": "wick", "set": {"hp": 99}}, "GM"),
        ("/actions", "text", "cannot be read"),
        ("/seats", {"role": "gm", "actor": "wick"}, "cannot be read"),
    ]
    for count, (path, body, why) in enumerate(cases):
        bob.run(request, json.dumps({"fight": fight.id, "posts": [{"path": path, "body": body}]}))
        expect(bob.chat.get_by_text("Refused").nth(count)).to_contain_text(why)
    browser.forgive("403")

    ann.choose("Strike Wick (sword)", 12)
    bob.choose("Take hit")
    expect(ann.button("Roll 2D6")).to_be_enabled()
    gil.roll("2d6", "t-kara", 1, 1, whisper=["gil"], blind=True)
    ann.roll("2d6", "t-kara", 1, 2, whisper=["gil"])
    expect(ann.notices).to_contain_text("That roll is private")
    bob.roll("2d6", "t-kara", 1, 3)
    ann.roll("1d20", "t-kara", 20)
    expect(ann.chat).to_contain_text("wrong dice")
    browser.forgive("422")
    expect(ann.button("Roll 2D6")).to_be_enabled()
    ann.roll("2d6", "t-kara", 3, 3)
    gil.sees_tracks("wick", 20, 4)
    assert actions(fight) == [("start", None), ("strike", "Ann"), ("take_hit", "Bob"), ("roll", "Ann")]


@pytest.mark.slow
def test_nothing_is_lost_or_doubled_while_fracas_foundry_or_the_gm_is_away(browser, world, host, key, duel):
    gil, ann, bob, fight = duel
    expect(ann.cards).to_have_count(1)
    host.stop()
    try:
        ann.choose("Strike Wick (sword)", 12)
        expect(bob.chat).to_contain_text("The fight is held up. Fracas cannot be reached.")
        ann.page.reload()
        expect(ann.button("Pass")).to_be_disabled()
        gil.page.reload()
    finally:
        host.start()
    expect(bob.button("Take hit")).to_be_enabled()
    expect(bob.chat).not_to_contain_text("held up")

    # Fracas takes the action, and its answer is lost.
    gil.page.route("**/actions", lambda route: (route.fetch(), route.abort()), times=1)
    bob.choose("Take hit")
    expect(ann.button("Roll 2D6")).to_be_enabled()

    # Foundry refuses a player's message, and then all that the GM writes.
    world.refuses = lambda write: write["user"] == "ann"
    ann.choose("Roll 2D6", 6, 6)
    expect(ann.notices).to_contain_text("refused")
    world.refuses = lambda write: write["user"] == "gil"
    ann.choose("Roll 2D6", 3, 3)
    expect(gil.notices).to_contain_text("refused")
    world.refuses = lambda write: False
    bob.sees_tracks("wick", 20, 4)
    expect(bob.button("Pass")).to_be_enabled()

    # Gil's browser stays open, but he is not the active GM. Hal takes over, and needs the key.
    world.update("User", "gil", active=False)
    bob.sees("game.users.activeGM", None)
    bob.choose("Pass")
    expect(bob.notices).to_contain_text("No GM is here")
    world.update("User", "hal", active=True)
    hal = Person(browser, world, "hal")
    expect(bob.chat).to_contain_text("no key")
    assert actions(fight)[-1] == ("roll", "Ann")
    hal.connect(key.token)
    ann.sees_turn("c-kara")
    assert actions(fight)[1:] == [("strike", "Ann"), ("take_hit", "Bob"), ("roll", "Ann"), ("pass", "Bob")]
    expect(ann.told).to_have_text([record["text"] for record in fight.log()[1:]])
    expect(bob.chat).not_to_contain_text("Refused")
    for expected in ("net::ERR", "503"):
        browser.forgive(expected)


@pytest.mark.slow
def test_the_gms_edits_latecomers_conditions_and_forks(world, duel):
    gil, ann, _, fight = duel
    gil.run("game.actors.get('wick').update({'system.resources.hp.value': 7})")
    eventually(lambda: ok(fight.get())["state"]["combatants"]["wick"]["hp"] == 7, "the adjustment")

    add_token(world, "ogre", "Ogre", 30, hp=(9, 20), hidden=True)
    gil.press("Join")
    gil.submit()
    gil.sees("ui.combat.viewed.turns.map(each => each.hidden)", [False, False, True])
    gil.sees_tracks("ogre", 9, 10)
    expect(gil.chat).to_contain_text("Ogre joins")
    expect(ann.chat).not_to_contain_text("Ogre")
    gil.run("game.tokens.get('t-ogre').update({hidden: false})")
    expect(ann.page.locator(".combat-tracker li")).to_have_text(["Kara", "Wick", "Ogre"])

    for condition in ({"name": "Cursed", "secret": True}, {"name": "Prone"}):
        fight.act("effect", name="A spell", targets=["ogre"], condition=condition)
    effects = "game.actors.get('ogre').effects.contents.map(each => [each.name, each.statuses])"
    ann.sees(effects, [["Prone", ["prone"]]])

    fork = fight.fork(at=2, name="What if")
    gil.press("Forks")
    gil.dialog.get_by_label("Fight").select_option(fork.id)
    gil.submit()
    ann.sees_tracks("wick", 20, 10)
    gil.run("ui.combat.viewed.combatants.get('c-wick').delete()")
    expect(ann.told.last).to_contain_text("Wick leaves")
    ann.run("game.actors.get('kara').update({'system.resources.hp.value': 99})")
    expect(ann.notices).to_contain_text("only the GM")
    ann.sees_tracks("kara", 20, 10)
    with gil.page.context.expect_page() as console:
        gil.press("Console")
    expect(console.value.locator("body")).to_contain_text("What if")
    gil.press("Close")
    gil.submit()
    expect(ann.cards).to_have_count(0)
    assert [ok(each.get())["state"]["status"] for each in (fork, fight)] == ["closed", "active"]


@pytest.mark.slow
@pytest.mark.parametrize(("system", "dice"), [("fudge", "table"), ("duel", "server")])
def test_a_gm_is_told_what_is_wrong_and_can_play_any_system(browser, world, host, key, system, dice):
    world.system = "worldbuilding"
    add_token(world, "kara", "Kara", 18, owner="gil")
    add_token(world, "wick", "Wick", 12)
    gil = Person(browser, world, "gil")
    gil.connect(host.token)
    expect(gil.notices).to_contain_text("Give an API key")
    gil.dialog.get_by_label("API key").fill(f" {key.token} ")
    gil.submit()
    gil.press("Send to Fracas")
    gil.dialog.get_by_label("Rules").select_option(system)
    gil.dialog.get_by_label("Dice").select_option(dice)
    track = "body" if system == "fudge" else "hp"
    for typed, fault in [("hp", "like hp=attributes.hp"), ("sdc=a", 'a track "sdc"'), (f"{track}=a", "system.a.max")]:
        gil.run("game.settings.set('fracas', 'tracks', given)", typed)
        gil.submit()
        expect(gil.notices).to_contain_text(fault)
    gil.run("game.settings.set('fracas', 'tracks', given)", f" {track.upper()} = system.resources.hp.value, ")
    gil.submit()
    expect(gil.notices).to_contain_text("Everyone is on one side")
    gil.dialog.get_by_label("Kara's side").fill("Heroes")
    gil.submit()
    fight = gil.fight(key)
    assert (fight.state["system"], fight.state["combatants"]["kara"][track]) == (system, 20)

    if system == "fudge":
        gil.cards.get_by_label("intention").select_option("goad")
        gil.cards.get_by_label("Modifier").fill("2")
    gil.choose("Repartee Wick" if system == "fudge" else "Attack Wick", 1, 0, -1, 1)
    expect(gil.told).to_have_count(3 if system == "fudge" else 2)
    declared = fight.log()[2]["action"]
    assert [declared.get(name) for name in ("intention", "modifier")] == (
        ["goad", 2] if dice == "table" else [None] * 2
    )
    assert ("rolls" in declared) == (dice == "table")
    gil.choose("Let a bot play")
    eventually(lambda: any(record["by"]["role"] == "bot" for record in fight.log()), "the bot")


def test_lost_records_leave_the_chat_and_a_click_on_one_is_not_sent(browser, host, duel):
    gil, ann, bob, fight = duel
    ann.sees_turn("c-kara")
    expect(ann.cards).to_have_count(1)
    lose_the_rest = saved(host, fight.id)
    notices = bob.chat.get_by_text("lost the last records")

    def strike(die):
        fight.act("strike", "kara", target="wick", weapon="sword", rolls={"strike": die, "damage": [3, 4]})

    # The GM's browser is listening when a wound is lost.
    strike(12)
    fight.act("take_hit", "wick")
    bob.sees_tracks("wick", 20, 3)
    lose_the_rest()
    strike(13)
    expect(bob.told.last).to_contain_text("sword: 13")
    bob.sees_tracks("wick", 20, 10)
    expect(bob.chat).not_to_contain_text("sword: 12")
    expect(notices).to_have_count(1)

    # It is away when Bob answers a blow, and another takes that one's seq and prompt.
    expect(bob.button("Take hit")).to_be_enabled()
    address = gil.page.url
    gil.page.goto("about:blank")
    bob.choose("Take hit")
    lose_the_rest()
    strike(14)
    gil.page.goto(address)
    expect(bob.chat).to_contain_text("That was for a record that Fracas has lost.")
    expect(bob.told.last).to_contain_text("sword: 14")
    expect(notices).to_have_count(2)
    assert ok(fight.get())["seq"] == fight.seq
    bob.choose("Take hit")
    bob.sees_tracks("wick", 20, 3)
    browser.forgive("401")  # Wick's seat was lost too, and is granted again.
