import asyncio

import pytest
from redis.exceptions import ResponseError

from services.store import keys
from services.store.database import Database, UnknownLayout
from tests.services.store.logs import begun, grown, read


async def test_commands_sent_together_each_get_their_own_reply_or_error(db):
    await db.call("SET", "word", "sword")
    replies = await asyncio.gather(
        db.call("INCR", "n"), db.call("INCR", "word"), db.call("INCR", "n"), return_exceptions=True
    )
    assert (replies[0], type(replies[1]), replies[2]) == (1, ResponseError, 2)


async def test_a_caller_who_gives_up_does_not_disturb_the_others(db):
    abandoned, wanted = db.call("INCR", "n"), db.call("INCR", "n")
    abandoned.cancel()
    assert await wanted == 2


async def test_writing_goes_on_after_redis_forgets_its_scripts(db):
    encounter, entries = await begun(db, 2)
    await db.client.script_flush()
    await grown(db, encounter, entries, 3)
    assert len(await read(db, encounter)) == 3


async def test_the_stored_number_of_partitions_wins(db):
    await db.call("SET", keys.LAYOUT, '{"format": 1, "partitions": 2}')
    assert (await Database.open(db.client)).partitions == ("00", "01")


async def test_an_earlier_format_is_raised_so_that_its_release_keeps_out(db):
    await db.call("SET", keys.LAYOUT, '{"format": 1, "partitions": 2}')
    await db.raise_format()
    assert await db.call("GET", keys.LAYOUT) == b'{"format":2,"partitions":2}'


async def test_a_later_format_is_not_opened(db):
    await db.call("SET", keys.LAYOUT, '{"format": 3, "partitions": 16}')
    with pytest.raises(UnknownLayout, match="format 3"):
        await Database.open(db.client)
