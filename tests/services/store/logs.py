"""Records for the store's tests. The store treats them as opaque, so they need follow no rules."""

from events.record import digest
from services.store import keys
from services.store.encounter import Encounter
from services.store.log import Log, LogEntry


def entry(before=None, event=None, snapshot=b"", secret="", **action):
    record = {
        "seq": before.record["seq"] + 1 if before else 1,
        "prev": before.record["hash"] if before else None,
        "by": {"seat": "admin", "role": "gm"},
        "action": action,
        "events": [event or {"type": "ruled"}],
    }
    return LogEntry(record | {"hash": digest(record)}, snapshot, secret)


async def begun(db, length=1, partition="03", owner="admin"):
    """An encounter with this many records, and their entries."""
    encounter = Encounter(keys.new_id(partition), "Ambush", owner)
    entries = [entry(event={"type": "created"}, secret="5ec2e7")]
    await Log(db).begin(encounter, entries[0])
    return encounter, await grown(db, encounter, entries, length)


async def grown(db, encounter, entries, length):
    while len(entries) < length:
        entries = [*entries, entry(entries[-1], made_in=encounter.id)]
        await Log(db).append(encounter, entries[-1])
    return entries


async def forked(db, parent, entries, at, length, snapshot=b""):
    fork = parent.forked(keys.new_id(keys.partition_of(parent.id)), "What if", at)
    entries = [*entries[:at], entry(entries[at - 1], {"type": "forked"}, snapshot, made_in=fork.id)]
    await Log(db).begin(fork, entries[-1])
    return fork, await grown(db, fork, entries, length)


async def read(db, encounter, after=0):
    log = Log(db)
    return [record async for record in log.records(encounter, after, (await log.head(encounter.id)).seq)]


def records(entries):
    return [each.record for each in entries]
