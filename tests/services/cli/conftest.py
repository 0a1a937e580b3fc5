"""The `fracas` command, run in this process against a real service, which is many times quicker than starting it."""

import io
import json
import os
import shlex
import sys
from typing import NamedTuple

import pytest

from services.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(monkeypatch, capsysbinary):
    """Runs a line, as a shell would split it, and checks its exit status."""
    for name in [name for name in os.environ if name.startswith("FRACAS_") or name == "FORCE_COLOR"]:
        monkeypatch.delenv(name)

    def run(line, *more, status=0, input=b""):
        monkeypatch.setattr(sys, "argv", ["fracas", *shlex.split(line), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input)))
        with pytest.raises(SystemExit) as ended:
            main()
        ran = Ran(ended.value.code, *(stream.decode() for stream in capsysbinary.readouterr()))
        assert ran.status == status, ran
        return ran

    return run


@pytest.fixture
def gm(api):
    """An API key, so that a test sees only its own encounters."""
    return api.new_key()


@pytest.fixture
def cli(command, monkeypatch, service, gm):
    monkeypatch.setenv("FRACAS_URL", service.url)
    monkeypatch.setenv("FRACAS_TOKEN", gm.token)
    return command
