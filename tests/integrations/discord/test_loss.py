"""A channel that was told records which the log has lost."""

from integrations.discord.clicks import LOST_CHOICE
from integrations.discord.narration import Place, place_in
from integrations.discord.narrator import LOST
from integrations.discord.offers import MAX_REFERENCE, Click
from tests.harness.api import FIGHTER
from tests.harness.lost_records import saved
from tests.integrations.discord.server import discord_server, labels, replies, said


async def test_the_channel_is_told_once_and_a_button_of_a_lost_record_does_nothing(service):
    async with discord_server(service) as server:
        await server.begin("palladium", [{"id": id, "name": id.title(), **FIGHTER} for id in "ab"])
        fight = server.fight
        fight.act("start", order=["a", "b"])
        await server.gm.click(await server.caught_up(), label="My choices")  # So that the GM's seat is not lost.
        lose_the_rest = saved(service, fight.id)
        fight.strike(12)
        [private] = replies(await server.gm.click(await server.caught_up(), label="My choices"))

        def told_after_each_notice():
            return "\n".join(each.content for each in server.public).split(LOST.format(2))[1:]

        # Another blow takes the lost one's seq, and so its prompt has the same id.
        lose_the_rest()
        fight.strike(19)
        await server.caught_up()
        [since] = told_after_each_notice()
        assert "`3` A strikes B with sword: 19" in since
        take_hit = next(each for each in labels(private) if each.startswith("Take hit"))
        assert said(await server.gm.click(private, label=take_hit)).endswith(LOST_CHOICE)
        assert server.fight.seq == 3

        # While the bot is away, the log only gets shorter. A second restart says nothing more.
        async with server.bot_away():
            lose_the_rest()
        await server.caught_up()
        async with server.bot_away():
            fight.strike(7)
        await server.caught_up()
        [_, since] = told_after_each_notice()
        assert "`3` A strikes B with sword: 7" in since


def test_what_was_posted_without_a_hash_is_still_read():
    assert place_in("f", "Words\n-# Fight f, record 7, part 2") == Place(7, 2)
    assert Click.read("act:f:7:abc") == Click("act", "f", 7, "", "abc")


def test_the_longest_click_fits_a_custom_id():
    view = {"id": "f" * 16, "seq": 9_999_999, "hash": "0" * 64}
    assert len(str(Click.at("form", view, "r" * MAX_REFERENCE))) <= 100
