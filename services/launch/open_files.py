"""The limit on open files, which counts sockets too."""

import resource
from contextlib import suppress

OPEN_FILES = 10_240


def allow_many_connections() -> None:
    """Each watcher of a fight holds one, as does each webhook being sent. A shell's limit can be as low as 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
