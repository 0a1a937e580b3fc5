"""Two people play a duel by buttons, through every mishap."""

import re

import pytest

from integrations.discord import narrator
from integrations.discord.replies import MOVED_ON, NO_ANSWER
from tests.harness.service import serving
from tests.integrations.discord.server import discord_server, labels, replies, said, until

SWORD = [{"id": "saber", "attack": 1}]
DUELISTS = [
    {"id": "sera", "name": "Sera", "hp": 12, "weapons": SWORD},
    {"id": "vorn", "name": "@everyone <@&1> **Vorn**", "hp": 12, "weapons": SWORD},
    {"id": "lurker", "name": "Lurker", "hp": 77, "visibility": "hidden", "weapons": [{"id": "garrote"}]},
]
EMOTE = ("*She* waits 🗡 for <@1>, `9` and @here.\n\n" * 300)[:10_000]


async def by_form(person, call, label, **typed):
    options = call.components[-1].children[0].options
    opened = await person.select(call, [next(each.value for each in options if each.label.startswith(label))])
    return await person.submit_modal(opened, typed)


@pytest.mark.slow
async def test_two_people_play_a_duel_to_a_winner(tmp_path):
    with serving(tmp_path) as service:
        async with discord_server(service) as server:
            gm, ann, bob, stranger = server.gm, server.ann, server.bob, server.sam
            await server.begin("duel", DUELISTS, name="The pad")
            await server.slash(ann, "claim", combatant="sera")
            await server.slash(bob, "claim", combatant="vorn")
            await server.slash(gm, "act", action="start order=lurker,sera,vorn")

            # The hidden foe goes first, and only the GM learns of it.
            call = await server.caught_up()
            assert (call.content, labels(call)) == (f"Round 1: waiting for the GM. {gm.mention}", ["My choices"])
            assert said(await ann.click(call, label="My choices")) == "Play is not waiting for you."
            [private] = replies(await gm.click(call, label="My choices"))
            assert "Attack Sera (garrote)" in labels(private)
            assert "Lurker" in said(await gm.click(private, label="Pass"))
            assert "77/77" in said(await server.slash(gm, "status"))
            assert "Lurker" not in said(await server.slash(ann, "status"))
            assert len(await ann.autocomplete(server.channel, "claim", "combatant", "")) == 2
            await server.slash(gm, "act", action="leave lurker")

            # Strangers' clicks do nothing, and a double click does one thing.
            call, before = await server.caught_up(), server.fight.seq
            assert call.content == f"Round 1: it is Sera's turn. {ann.mention}"
            assert "You play nobody" in said(await stranger.click(call, label="Pass"))
            assert said(await bob.click(call, label="Pass")) == "That choice is someone else's."
            async with server.bot_away():  # So that the buttons are still there for the second click.
                assert [said(await ann.click(call, label="Pass")) for _ in range(2)] == ["", MOVED_ON]
                assert server.fight.seq == before + 1
                assert server.fight.log()[-1]["by"]["label"] == f"ann (Discord {ann.id})"
                server.fight.act("ruling", note=EMOTE)  # From another client.
                server.env.inject_error("GET", "/channels/*/messages")

            # A button and a form outlive the bot that posted them.
            call = await server.caught_up()
            attack = next(each for each in call.components[-1].children[0].options if each.label.startswith("Attack"))
            opened = await bob.select(call, [attack.value])
            async with server.bot_away():
                pass
            assert (await server.caught_up()).id == call.id
            assert "A high cut." in said(await bob.submit_modal(opened, {"note": "A high cut.", "rolls.attack": "12"}))
            call = await server.caught_up()
            assert re.fullmatch(r"Block.* · \d+%.*", next(each for each in labels(call) if each.startswith("Block")))

            # Fracas stops. The table is told, and the emote is handed back.
            service.stop()
            refused = await by_form(ann, call, "Block", note="She turns it.")
            assert said(refused) == NO_ANSWER
            assert await replies(refused)[0].attachments[0].read() == b"She turns it."
            await until(lambda: server.public[-1].content == narrator.OUTAGE, "the notice")
            service.start()
            await until(lambda: narrator.OUTAGE not in [each.content for each in server.public], "the notice to go")

            # Sera attacks at every turn, and Vorn stands still for it.
            while not (state := server.fight.state)["decided"]:
                call, turn = await server.caught_up(), state["turn"]
                assert [each.id for each in call.mentions] == [{"sera": ann, "vorn": bob}[turn].id]
                if turn == "vorn":
                    assert not said(await bob.click(call, label=next(x for x in labels(call) if x.startswith("Pass"))))
                elif any(each.startswith("Block") for each in labels(call)):
                    assert "19" in said(await by_form(ann, call, "Block", **{"rolls.block": "19"}))
                else:
                    assert "18" in said(await by_form(ann, call, "Attack", **{"rolls.attack": "18"}))
            call = await server.caught_up()
            assert (state["winner"], call.content) == ("sera", "The fight is decided. Still standing: Sera.")
            await gm.click(call, label="Close the fight")
            assert await server.caught_up() is None

            server.assert_told_once()
            assert max(len(text) for _, text in server.narration(server.fight)) > len("".join(EMOTE.split()))
            [board] = server.channel.pinned_messages()
            assert "closed" in board.content and r"\@everyone \<\@&1\> \*\*Vorn\*\*" in board.content
            for post in server.posts():
                assert not re.search("lurker|garrote", str(post), re.IGNORECASE)
                assert post["allowed_mentions"]["parse"] == []
                pinged = post["allowed_mentions"].get("users", [])
                assert len(pinged) == post["content"].startswith("Round")
