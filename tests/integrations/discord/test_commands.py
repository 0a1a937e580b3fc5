import json

import discord
import pytest

from integrations.discord import bot, narrator
from integrations.discord.beginning import PERMISSIONS, SHUT_OUT
from integrations.discord.replies import MOVED_ON
from integrations.discord.typed import dice_in, words_in
from tests.harness.api import FIGHTER, Api, ok
from tests.integrations.discord.server import LEAST, discord_server, labels, replies, said, until

PARTY = [
    {"name": "Kara", **FIGHTER, "checks": {"poison": 2}},
    {"name": "Ogre", **FIGHTER, "visibility": "veiled", "weapons": [{"id": "maul", "damage": "3D6"}]},
]


async def test_a_fight_with_the_tables_dice_by_commands(service):
    async with discord_server(service) as server:
        gm, ann, bob, slash = server.gm, server.ann, server.bob, server.slash
        assert "no fight" in said(await slash(ann, "status"))
        await server.begin("palladium", PARTY, dice="table")
        assert "has a fight" in said(await slash(ann, "fight example", example="duel"))

        await slash(bob, "claim", combatant="Kara")
        assert "Someone else plays" in said(await slash(ann, "claim", combatant="kara"))
        assert "only the GM" in said(await slash(ann, "claim", combatant="ogre"))
        assert "Only the GM" in said(await slash(bob, "claim", combatant="kara", player=ann))
        await slash(gm, "claim", combatant="kara", player=ann)
        assert "You play nobody" in said(await slash(bob, "act", action="pass"))
        assert ann.mention in server.channel.pinned_messages()[0].content

        await gm.click(server.call, label="Start")
        call = await server.caught_up()
        await ann.submit_modal(await ann.click(call, label="Roll initiative (1D20)"), {"rolls.initiative": "18"})
        await slash(gm, "act", action="roll", dice="3")
        offered = await ann.autocomplete(server.channel, "act", "action", "strike sword")
        await slash(ann, "act", action=offered[0]["value"], dice="strike = 12 damage=3, 4", emote="Hah!")
        assert said(await slash(ann, "act", action=offered[0]["value"])) == MOVED_ON
        call = await server.caught_up()
        assert (labels(call), [each.id for each in call.mentions]) == (["My choices"], [gm.id])
        assert "7 damage" in said(await slash(gm, "act", action="take_hit"))

        assert "needs the role gm" in said(await slash(ann, "undo"))
        blow = (await gm.autocomplete(server.channel, "correct", "record", "strikes"))[0]["value"]
        await slash(gm, "correct", record=blow, dice="damage=6,6")
        assert server.fight.state["combatants"]["ogre"]["hp"] == 18
        assert {"name": "poison", "value": "poison"} in await ann.autocomplete(server.channel, "check", "name", "poi")
        assert "14" in said(await slash(ann, "check", name="poison", against=14, dice="12"))
        await slash(gm, "undo")
        assert server.fight.view["can_redo"]

        [file] = replies(await slash(gm, "export", format="jsonl"))[0].attachments
        assert json.loads((await file.read()).splitlines()[-1])["seq"] == server.fight.seq
        [file] = replies(await slash(ann, "export"))[0].attachments
        assert b"Hah!" in await file.read()
        token = said(await slash(ann, "link")).partition("#token=")[2].partition(">")[0]
        assert ok(server.api.using(token).get("/me"))["combatants"] == ["kara"]

        await server.caught_up()
        server.assert_told_once()
        assert "maul" not in str(server.posts())


@pytest.mark.slow
async def test_a_party_goes_on_to_the_next_fight_and_keeps_its_seats(service):
    async with discord_server(service) as server:
        gm, ann, slash = server.gm, server.ann, server.slash
        ok(server.api.post("/sheets/palladium", PARTY))
        offered = await gm.autocomplete(server.channel, "fight sheets", "sheets", "kara, og", system="palladium")
        assert [each["value"] for each in offered] == ["kara, ogre"]
        await slash(gm, "fight sheets", system="palladium", sheets="kara, ogre:2")
        await slash(ann, "claim", combatant="kara")
        first = server.fight
        assert list(first.state["combatants"]) == ["kara", "ogre-1", "ogre-2"]

        await slash(gm, "fight next", sheets="ogre", name="The ford")
        await server.caught_up()
        sequel = server.fight.id
        await until(lambda: ok(server.api.get("/encounters", q=sequel))["encounters"])
        async with server.bot_away():
            pass
        await server.caught_up()
        assert server.fight.view["previous"]["id"] == first.id
        await slash(ann, "check", name="poison")
        assert server.fight.log()[-1]["by"]["label"].startswith("ann")
        assert ["The ford" in each.content for each in server.channel.pinned_messages()] == [True]
        assert server.narration(first)[-1][0] == first.log()[-1]["seq"]

        for seat in ok(server.fight.get("/seats"))["seats"]:  # As a GM might, in the console.
            ok(server.fight.delete(f"/seats/{seat['id']}"))
        await slash(ann, "claim", combatant="kara")
        await slash(ann, "check", name="luck")
        await server.caught_up()
        server.assert_told_once()

        ok(server.fight.delete())
        await until(lambda: "has been deleted" in server.public[-1].content)


async def test_nothing_is_lost_or_repeated_when_discord_refuses(service):
    async with discord_server(service) as server:
        await server.move_to_a_thread()
        await server.slash(server.gm, "fight example", example="fudge")
        await server.caught_up()
        fight, faults = server.fight, server.env.backend.faults

        server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, message="Shut", times=None)
        fight.act("ruling", note="One.")
        await until(lambda: server.env.bot.tables.trouble(server.channel.id))
        assert "refuses my posts here (Shut)" in said(await server.slash(server.ann, "status"))
        faults.clear()
        await server.caught_up()

        channel = server.env.bot.tables._narrators[server.channel.id]._channel
        send = channel.send

        async def unanswered(*arguments, **options):
            """Discord takes the post, and its answer is lost."""
            del channel.send
            await send(*arguments, **options)
            raise TimeoutError

        channel.send = unanswered
        fight.act("ruling", note="Two.")
        await server.caught_up()
        server.assert_told_once()

        server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
        fight.act("ruling", note="Rude words.")
        await server.caught_up()
        fight.act("ruling", note="Three.")
        await server.caught_up()
        *_, (_, blocked), (_, after) = server.narration(fight)
        assert (blocked, "Three." in after) == ("".join(narrator.CENSORED.split()), True)

        server.env.backend.delete_message(server.channel.id, server.channel.pinned_messages()[0].id)
        fight.act("ruling", note="Four.")
        await server.caught_up()


@pytest.mark.slow
async def test_a_crowd_with_long_names_fits_discords_limits(service):
    async with discord_server(service) as server:
        await server.begin("palladium", [{**FIGHTER, "name": "*🗡" * 90, "id": f"c{n}"} for n in range(60)])
        await server.gm.click(server.call, label="Start")
        [private] = replies(await server.gm.click(await server.caught_up(), label="My choices"))
        assert "Pass" in labels(private) and len(labels(private)) == 20
        assert len(await server.gm.autocomplete(server.channel, "act", "action", "")) == 25
        [whole] = replies(await server.slash(server.ann, "status"))[0].attachments
        assert (await whole.read()).count(b"HP") == 60
        assert server.channel.pinned_messages()[0].content.endswith("more: see /status.")
        server.assert_told_once()


async def test_what_stops_it_from_starting_is_named(service, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", service.url)  # In Discord's place, it answers 404.
    with service.client() as http:
        seat = Api(http, service.token).create().seat("gm").api.token
    for token, why in (("frk_mistyped", "not known here"), (seat, "is a seat"), (service.token, "sign in to Discord")):
        with pytest.raises(bot.CannotRun, match=why):
            await bot.run("the-token-of-the-bot", service.url, token)


async def test_a_channel_that_the_bot_cannot_read_back_gets_no_fight(service):
    async with discord_server(service) as server:
        server.permit(PERMISSIONS ^ discord.Permissions(read_message_history=True))
        assert said(await server.slash(server.gm, "fight example", example="duel")).endswith("Read Message History.")

        server.permit(LEAST)
        server.env.backend.create_thread(
            server.channel.id, "plot", server.gm.id, type=discord.ChannelType.private_thread.value
        )
        [server.channel] = server.channel.threads
        assert said(await server.slash(server.gm, "fight example", example="duel")) == SHUT_OUT
        assert server.env.bot.tables._narrators == {}


async def test_a_history_that_is_withheld_is_not_taken_for_an_empty_one(service):
    async with discord_server(service) as server:
        await server.begin("palladium", PARTY)
        async with server.bot_away():
            server.permit(LEAST ^ discord.Permissions(read_message_history=True))
        await until(lambda: server.env.bot.tables.trouble(server.channel.id))
        server.permit(LEAST)
        server.fight.act("ruling", note="Onward.")
        await server.caught_up()
        server.assert_told_once()


async def test_an_answer_outlasts_other_records_and_counts_once(service):
    async with discord_server(service) as server:
        await server.begin("palladium", PARTY, dice="table")
        fight, gm = server.fight, server.gm
        fight.act("start")
        [private] = replies(await server.slash(gm, "act"))
        first, second = [await gm.click(private, label="Roll initiative (1D20)") for _ in range(2)]
        fight.act("ruling", note="It rains.")

        answered = await gm.submit_modal(first, {"rolls.initiative": "18"})
        assert "Kara gives the initiative roll" in said(answered)
        assert answered.ephemeral, "It must not be deferred as an edit of a message that may be gone"
        assert said(await gm.submit_modal(second, {"rolls.initiative": "20"})) == MOVED_ON
        assert [record["action"]["type"] for record in fight.log()[-2:]] == ["ruling", "roll"]


@pytest.mark.parametrize("quoted", ['"Old Tam"', "'Old Tam'", "“Old Tam”"])
def test_words_are_read_as_people_type_them(quoted):
    assert words_in(f"strike  O'Hara {quoted} weapon={quoted}") == ["strike", "O'Hara", "Old Tam", "weapon=Old Tam"]
    assert dice_in(" 3 4", ["damage"]) == dice_in("damage = 3, 4") == {"damage": [3, 4]}
