"""Why the private Redis would not start, read from its log, and what to do about it."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from services.launch.redis_files import RedisFiles

# What Redis says of an append-only file that ends in the middle of a command, and of one with worse damage.
TORN = "Unexpected end of file reading the append only file"
DAMAGED = ("Bad file format reading the append only file", "Unknown command")
OTHER_VERSION = "Can't handle RDB format version"


class Failure(Exception):
    """A program ended before it was ready."""

    def __init__(self, program: Path, logged: str) -> None:
        self.program, self.logged = program, logged

    def is_torn(self, file: Path) -> bool:
        return self._says_of(file.name, TORN)

    def is_damaged(self, file: Path) -> bool:
        return self._says_of(file.name, *DAMAGED)

    def is_too_old_for(self, writer: str) -> bool:
        # Redis takes Valkey 9's RDB file, which has a signature of its own, for damaged commands.
        return OTHER_VERSION in self.logged or (writer.startswith("Valkey") and self._says_of(".base.rdb", *DAMAGED))

    def _says_of(self, name: str, *signs: str) -> bool:
        return any(name in line and sign in line for line in self.logged.splitlines() for sign in signs)


def explain(failures: Sequence[Failure], files: RedisFiles, log: Path) -> str:
    """Takes the failure of each program that was tried."""
    writer = files.rdb_writer()
    failure = next((each for each in failures if not (writer and each.is_too_old_for(writer))), None)
    if not failure:
        return _needs_its_writer(str(writer), failures, files)
    if (newest := files.newest()) and failure.is_damaged(newest):
        return _needs_repair(failure.program, newest, files)
    last_words = "".join(f"\n  {line}" for line in failure.logged.strip().splitlines()[-3:])
    return f"The private Redis could not start. The end of {log}:{last_words or ' nothing was logged.'}"


def _needs_its_writer(writer: str, failures: Sequence[Failure], files: RedisFiles) -> str:
    name, version = writer.split()
    install = shlex.join(["conda", "install", "-c", "conda-forge", f"{name.lower()}-server>={version}"])
    return (
        f"The fights in {files.path} were stored by {writer}, in a form that no installed server can read (tried "
        f"{', '.join(str(each.program) for each in failures)}). They are unharmed. Put {writer} or later anywhere on "
        f"PATH and start once: Fracas then converts them to a form that all can read. One way to get it:\n  {install}"
    )


def _needs_repair(program: Path, damaged: Path, files: RedisFiles) -> str:
    checker = program.with_name(program.name.replace("server", "check-aof"))
    keep = shlex.join(["cp", "-R", str(files.path), f"{files.path}.damaged"])
    # The file, not the manifest: Valkey 9's checker cannot read the base file that the manifest lists.
    repair = shlex.join([str(checker), "--fix", str(damaged)])
    return (
        f"The append-only file in {files.path} is damaged, and has been left as it is. Restore a backup, or keep "
        f"a copy and repair it, which drops all that was written after the damage:\n  {keep} && {repair}"
    )
