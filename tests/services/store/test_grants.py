import pytest

from services.store.errors import Gone
from services.store.grants import Grants, Seat
from services.store.receipts import NO_KEY, IdempotencyKey, Repeated
from services.store.trash import Trash
from tests.services.store.logs import begun

GM = {"seat": "admin", "role": "gm", "label": None}


def seat(encounter, id):
    granted = {"granted_at": "2026-01-01T00:00:00.000Z", "granted_by": GM, "token_hash": "0" * 64}
    return Seat(id=id, label=None, encounter=encounter.id, role="player", combatants=("kara",), **granted)


async def test_a_repeated_grant_makes_one_seat(db):
    (encounter, _), grants, idempotency = (
        await begun(db),
        Grants(db),
        IdempotencyKey.of("admin", "/seats", "key", b"{}"),
    )
    await grants.add_seat(seat(encounter, "first"), idempotency, "first")
    with pytest.raises(Repeated) as repeated:
        await grants.add_seat(seat(encounter, "second"), idempotency, "second")
    assert (repeated.value.result, await grants.seats(encounter.id)) == ("first", [seat(encounter, "first")])


async def test_the_first_revocation_is_the_one_remembered(db):
    (encounter, _), grants = await begun(db), Grants(db)
    await grants.add_seat(seat(encounter, "s"), NO_KEY, "")
    assert [await grants.revoke_seat(encounter.id, id, GM, time) for id, time in ("s1", "s2", "x3")] == [
        True,
        True,
        False,
    ]
    assert (await grants.seat(encounter.id, "s")).revoked_at == "1"


async def test_no_seat_is_granted_at_a_deleted_encounter(db):
    encounter, _ = await begun(db)
    await Trash(db).purge(encounter)
    with pytest.raises(Gone):
        await Grants(db).add_seat(seat(encounter, "s"), NO_KEY, "")
