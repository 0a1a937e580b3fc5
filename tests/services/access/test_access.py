"""A busy API key is read once for many requests, and a revocation still holds from the moment it is confirmed."""

import asyncio
from unittest.mock import patch

import pytest

from services.access.callers import ADMIN, Access, key_token, token_hash
from services.runtime import clock
from services.runtime.problems import Problem
from services.store import keys
from services.store.grants import ApiKey
from services.store.receipts import NO_KEY
from tests.harness.service import TOKEN

ID = keys.new_id("03")
KEY = key_token(ID, "secret")


@pytest.fixture
async def grants(core):
    key = ApiKey(id=ID, label=None, granted_at=clock.now(), granted_by=ADMIN.author, token_hash=token_hash(KEY))
    await core.grants.add_key(key, NO_KEY, "")
    return core.grants


async def test_requests_share_a_read_of_their_key_and_each_must_have_its_secret(grants):
    access = Access(grants, TOKEN)
    with patch.object(grants, "key", wraps=grants.key) as read:
        *callers, guess = await asyncio.gather(
            *map(access.identify, [KEY, KEY, key_token(ID, "guess")]), return_exceptions=True
        )
    assert (read.call_count, [caller.id for caller in callers], guess.code) == (1, [ID, ID], "unauthorized")


async def test_once_a_revocation_is_confirmed_no_other_process_admits_the_key(grants):
    here, there = Access(grants, TOKEN), Access(grants, TOKEN)
    await there.identify(KEY)
    assert await here.revoke_key(ID, ADMIN.author, clock.now())
    with pytest.raises(Problem, match="revoked"):
        await there.identify(KEY)
