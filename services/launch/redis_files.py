"""The private Redis's append-only files: a base, and the commands that came after it."""

import re
from pathlib import Path

PORTABLE = {"aof-use-rdb-preamble": "no"}
"""Makes the base plain commands too, which every Redis and Valkey reads. An RDB file is tied to a version."""


class RedisFiles:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "appendonlydir"

    def newest(self) -> Path | None:
        return max(self.path.glob("*.incr.aof"), key=lambda file: int(file.name.split(".")[-3]), default=None)

    def rdb_writer(self) -> str | None:
        """If the base is an RDB file, the program that wrote it, as in "Redis 8.8.0"."""
        try:
            base = re.search(rb"^file (\S+\.rdb) .*type b", (self.path / "appendonly.aof.manifest").read_bytes(), re.M)
            if not base:
                return None
            with (self.path / base[1].decode(errors="replace")).open("rb") as file:
                header = file.read(64)
        except OSError:  # Redis says what is wrong with them.
            return None
        writer = re.search(rb"(redis|valkey)-ver.([\d.]+)", header, re.S)
        return f"{writer[1].decode().title()} {writer[2].decode()}" if writer else None

    def drop_unfinished_rewrites(self) -> None:
        """A Redis that is killed leaves these behind, and each can be as large as all the fights."""
        for file in self.path.parent.glob("temp-rewriteaof-*.aof"):
            file.unlink(missing_ok=True)
