import os
import pty
import re
import subprocess
from contextlib import suppress

from services.cli.terminal import console, safe
from tests.harness.api import FIGHTER
from tests.harness.service import FRACAS, environment, fracas
from tests.harness.waiting import eventually

HOSTILE = "\x1b]0;x\x07\x9b2J\u202e\r\n[blink]:smile:[/nope]"
OBEYED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


def test_ordinary_text_is_left_alone():
    assert safe("Zoë 勇者 👩‍👧 می‌رود") == "Zoë 勇者 👩‍👧 می‌رود"
    assert safe("a\x1b\n\u2066") == r"a\x1b\n\u2066"


def test_no_command_prints_what_a_terminal_would_obey(cli, gm):
    fight = gm.start({"a": FIGHTER | {"name": HOSTILE, "side": HOSTILE}, "b": FIGHTER}, name=f"x{HOSTILE}")
    fight.seat("gm", label=HOSTILE).act("ruling", note=HOSTILE, on_behalf_of=HOSTILE)
    fork = fight.fork(name=f"x{HOSTILE}")
    fork.act("adjust", "b", set={"name": HOSTILE})
    eventually(lambda: len(cli("list --json").json["encounters"]) == 2, "the encounter list")
    about = [f"{words} {fight.id}" for words in ("show", "log --who", "act", "seats list", "undo", "redo", "fork")]
    runs = [cli(line) for line in ("list", f"compare {fork.id}", *about)]
    runs += [cli(f"act {fight.id} pass b", status=1), cli("show x", status=1), cli(f"delete {fight.id}", status=2)]
    for ran in runs:
        assert safe(HOSTILE) in ran.out + ran.err
        assert not OBEYED.search(ran.out + ran.err)
    as_json = cli(f"show {fight.id} --json")
    assert not OBEYED.search(as_json.out)
    assert as_json.json["name"] == f"x{HOSTILE}"


def test_an_export_to_a_terminal_is_escaped_too(service, gm):
    fight, (screen, terminal), shown = gm.start(name=HOSTILE), pty.openpty(), b""
    env = environment(FRACAS_URL=service.url, FRACAS_TOKEN=gm.token)
    with subprocess.Popen([*FRACAS, "export", fight.id], stdout=terminal, env=env), suppress(OSError):
        os.close(terminal)
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    assert r"\u202e" in shown.decode()
    assert not OBEYED.search(shown.decode().replace("\r\n", ""))


def test_a_terminal_that_knows_only_ascii_gets_escapes(service, gm):
    fight = gm.start(name="Zoë")
    ran = fracas("show", fight.id, FRACAS_URL=service.url, FRACAS_TOKEN=gm.token, PYTHONIOENCODING="ascii")
    assert (ran.returncode, ran.stdout.split()[0]) == (0, r"Zo\xeb")


def test_no_column_is_squeezed_out_of_80_characters(cli, gm, monkeypatch):
    sheet = {"hp": 120, "sdc": 140, "armor": {"ar": 12, "sdc": 100}, "side": "the loyal household"}
    fight = gm.create({"lady-seraphina-of-the-northern-marches": sheet})
    monkeypatch.setattr(console(), "width", 80)
    shown = cli(f"show {fight.id}").out
    assert [word for word in ("Lady", "loyal", "120/120", "140/140", "unhurt") if word not in shown] == []
