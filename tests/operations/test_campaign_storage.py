"""What a campaign and the trash keep in Redis: in a backup, after thirty days, and when Redis is full."""

import pytest

from services.access.callers import ADMIN
from services.runtime import clock
from services.store import keys
from services.store.backup.load import load
from services.store.errors import OutOfMemoryError
from services.store.grants import Seat
from services.store.receipts import NO_KEY
from services.store.trash import KEPT_MS, Trash
from services.worker import trash
from tests.harness.api import FIGHTER
from tests.operations.test_backup_copying import backed_up, contents, opened, target  # noqa: F401


async def campaign(core, length):
    created = await core.referee.create(ADMIN, {"system": "palladium", "combatants": [{"name": "A", **FIGHTER}]})
    fights = [created.encounter]
    granted = {"label": None, "granted_at": clock.now(), "granted_by": ADMIN.author, "token_hash": ""}
    seat = Seat(id=keys.new_id("00"), encounter=fights[0].id, role="player", combatants=("a",), **granted)
    await core.grants.add_seat(seat, NO_KEY, "")
    while len(fights) < length:
        earlier = await core.history.latest(fights[-1].id)
        fights.append((await core.sequels.begin(ADMIN, earlier, {"keep": ["a"]}, NO_KEY)).encounter)
    return fights


def now():
    return clock.milliseconds(clock.now())


async def test_a_backup_holds_the_trash_and_the_seats_of_a_purged_first_fight(core, target):  # noqa: F811
    first, second, third, _ = await campaign(core, 4)
    (alone,) = await campaign(core, 1)
    await core.trash.purge(first)
    for fight in (second, alone):
        await core.trash.discard(fight, ADMIN.author, now())
    await core.log.describe(third.id, name="The ford", archived=True)
    await load(target, opened(await backed_up(core.db)))
    assert await contents(target) == await contents(core.db)
    assert {each.root for each in await Trash(target).listed(None)} == {second.id, alone.id}
    assert await target.call("HLEN", keys.of(first.id, "seats")) == 1


async def test_after_thirty_days_a_campaign_leaves_nothing_behind(core):
    fights = await campaign(core, 3)
    for fight, age in zip(fights, (KEPT_MS + 1, KEPT_MS + 1, KEPT_MS - 60_000), strict=True):
        await core.trash.discard(fight, ADMIN.author, now() - age)
    await trash.sweep(core)
    assert [each.root for each in await core.trash.listed(None)] == [fights[2].id]
    assert await core.grants.seats(fights[0].id)
    await core.trash.purge(fights[2])
    assert [key for key in await contents(core.db) if not key.endswith((b":feed", b":layout"))] == []


async def test_a_full_redis_takes_a_family_into_the_trash_only_when_told_to(core, scratch_redis):
    (fight,) = await campaign(core, 1)
    with scratch_redis.client() as client:
        client.config_set("maxmemory", 1)
        try:
            with pytest.raises(OutOfMemoryError):
                await core.trash.discard(fight, ADMIN.author, now(), even_if_full=False)
            assert await core.log.exists(fight.id)
            await core.trash.discard(fight, ADMIN.author, now() - KEPT_MS - 1)
            assert await core.trash.holds(fight.id)
            await trash.sweep(core)
            assert not await core.trash.holds(fight.id)
        finally:
            client.config_set("maxmemory", 0)
