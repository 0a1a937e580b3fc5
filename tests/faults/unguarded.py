"""`fracas` with guards taken out, to show that the audit notices: `python -m tests.faults.unguarded GUARDS api`."""

import sys

from services.api import app
from services.cli.main import main
from services.store import derived, log_scripts
from services.store.feeds import Feeds
from services.store.receipts import NO_KEY, IdempotencyKey


def _rewrite(script, old, new):
    assert old in script.source, f"The script no longer says {old}"
    script.__init__(script.source.replace(old, new))


def _replace(owner, name, replacement):
    assert hasattr(owner, name), f"{owner} no longer has {name}"
    setattr(owner, name, replacement)


def idempotency():
    """Keys are ignored."""
    _replace(IdempotencyKey, "of", lambda *request: NO_KEY)


def head():
    """A writer that lost the race is not told."""
    _rewrite(log_scripts.APPEND, "return {'stale'}", "return {'written'}")


def takeover():
    """What a worker took and never finished is left where it is."""

    async def nothing(*arguments):
        return []

    _replace(Feeds, "take_over", nothing)
    _replace(Feeds, "replay", Feeds.join)


def checkpoint():
    """A worker stores its projections even if another got there first."""
    _rewrite(derived._STORE, "~= was_hash then return 0 end", "~= was_hash then end")


def replicas():
    """A write is acknowledged whatever the replicas have."""
    _replace(app, "Replicated", lambda inner, replicas: inner)


GUARDS = {guard.__name__: guard for guard in (idempotency, head, takeover, checkpoint, replicas)}

if __name__ == "__main__":
    for name in sys.argv.pop(1).split(","):
        GUARDS[name]()
    main()
