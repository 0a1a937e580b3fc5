"""Stand-in programs, on a PATH that holds nothing else."""

import shutil


class FakePath:
    def __init__(self, folder):
        self.bin = folder / "bin"
        self.bin.mkdir()
        self._calls = folder / "calls"
        self._calls.touch()

    @property
    def calls(self):
        return self._calls.read_text().splitlines()

    def add(self, name, body=""):
        """A shell script that notes how it was called, then runs `body`."""
        program = self.bin / name
        program.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self._calls}"\n{body}\n')
        program.chmod(0o755)
        return program

    def borrow(self, *names):
        for name in names:
            (self.bin / name).symlink_to(shutil.which(name))
