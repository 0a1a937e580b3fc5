"""Clients made from the OpenAPI document, with each generator's default flags, play a fight of every system."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.examples.pages import code_in
from tests.harness.api import Fight, ok
from tests.harness.programs import ROOT, missing, node_program
from tests.harness.service import environment

pytestmark = pytest.mark.slow

PROGRAMS, PAGE = Path(__file__).with_name("clients"), "generated-clients.md"
GENERATOR, NODE_BIN = ROOT / ".tools/generator/bin", ROOT / "node_modules/.bin"


@pytest.fixture
def run(host, tmp_path):
    def run(*command, input=None, **env):
        path = f"{GENERATOR}{os.pathsep}{os.environ['PATH']}"
        env = environment(FRACAS_URL=host.url, FRACAS_TOKEN=host.token, PATH=path, NO_PROXY="127.0.0.1", **env)
        ran = subprocess.run(command, env=env, cwd=tmp_path, input=json.dumps(input), capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout + ran.stderr

    return run


@pytest.fixture
def encounters(admin):
    """One of each system: its example fight's cast, or else two of its example sheet."""
    examples = {
        each["encounter"]["system"]: each["encounter"] for each in ok(admin.get("/examples"))["examples"].values()
    }
    return [
        examples.get(name := system["name"], {"combatants": system["sheet"]["examples"] * 2})
        | {"system": name, "dice": "server"}
        for system in ok(admin.get("/systems"))["systems"]
    ]


def check_played(admin, printed, encounters):
    fights = [Fight(admin, ok(admin.get(f"/encounters/{id}"))) for id in printed.split()]
    assert [fight.state["system"] for fight in fights] == [each["system"] for each in encounters]
    for fight in fights:
        assert fight.state["status"] == "closed"
        assert any(roll["purpose"] != "initiative" for record in fight.log() for roll in record["rolls"])


def test_python(run, host, admin, encounters, tmp_path):
    run(ROOT / "scripts/setup-generator")
    said = run("openapi-python-client", "generate", "--url", f"{host.url}/openapi.json")
    assert said.strip() == f"Generating {tmp_path / 'fracas-client'}"  # Whatever it leaves out, it warns of.
    installed = {"PYTHONPATH": tmp_path / "fracas-client"}
    check_played(admin, run("python", PROGRAMS / "play.py", input=encounters, **installed), encounters)
    assert run("python", "-c", code_in(PAGE, "python"), **installed).endswith("Winner: kara\n")


def test_typescript(run, host, admin, encounters, tmp_path):
    node = node_program()
    if not (NODE_BIN / "openapi-typescript").exists():
        missing("openapi-typescript (which scripts/setup-js installs)")
    (tmp_path / "node_modules").symlink_to(NODE_BIN.parent)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "documented.ts").write_text(code_in(PAGE, "ts"))
    shutil.copy(PROGRAMS / "play.ts", tmp_path)
    run(NODE_BIN / "openapi-typescript", f"{host.url}/openapi.json", "-o", "fracas.d.ts")
    run(NODE_BIN / "tsc", "--strict", "--module", "nodenext", "--types", "node", "play.ts", "documented.ts")
    check_played(admin, run(node, "play.js", input=encounters), encounters)
    assert run(node, "documented.js").endswith("Winner: kara\n")
