"""scripts/setup, in a copy of the project and with a stand-in for uv."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.harness.programs import ROOT
from tests.services.launch.fakes import FakePath

LOCKS = ("requirements.lock", "requirements-runtime.lock")
UV = """
case $1 in
  venv) mkdir -p .venv/bin; printf '#!/bin/sh' >.venv/bin/python; chmod +x .venv/bin/python ;;
  pip) printf '#!/bin/sh\\necho fracas "$@" in "$PWD"' >.venv/bin/fracas; chmod +x .venv/bin/fracas ;;
esac
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a project"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("pyproject.toml", *LOCKS):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def path(tmp_path):
    fake = FakePath(tmp_path)
    fake.borrow("bash", "cat", "chmod", "cksum", "cp", "dirname", "mkdir", "rm")
    (fake.bin / "python3").symlink_to(sys.executable)
    fake.add("uv", UV)
    return fake


def start(path, script, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([script, *arguments], env={"PATH": str(path.bin)}, cwd=path.bin, **pipes)


def run(path, script, *arguments, status=0):
    process = start(path, script, *arguments)
    said = process.communicate()[0]
    assert process.returncode == status, said
    return said


def installed(path):
    return [call.split()[-1] for call in path.calls if " -r " in call]


def test_serve_sets_up_once_and_runs_where_the_user_stands(project, path):
    assert "Installing the packages" in run(path, project / "scripts/serve")
    said = run(path, project / "scripts/serve", "--port", "1")
    assert said == f"fracas serve --install-redis --port 1 in {path.bin}\n"
    assert installed(path) == ["requirements-runtime.lock"]


def test_only_a_change_or_a_greater_need_installs_again(project, path):
    for arguments in ([], ["dev"], ["dev"], []):
        run(path, project / "scripts/setup", *arguments)
    (project / "requirements.lock").write_text("changed")
    run(path, project / "scripts/setup", "dev")
    assert installed(path) == ["requirements-runtime.lock", "requirements.lock", "requirements.lock"]


def test_a_moved_project_gets_a_new_environment(project, path):
    run(path, project / "scripts/setup")
    assert "Making .venv" in run(path, project.rename(project.with_name("moved")) / "scripts/setup")


def test_a_failed_install_is_tried_again(project, path):
    path.add("uv", f'{UV}\n[ "$1" = venv ]')
    run(path, project / "scripts/setup", status=1)
    path.add("uv", UV)
    assert "Installing the packages" in run(path, project / "scripts/setup")


def test_setups_at_once_install_once(project, path):
    processes = [start(path, project / "scripts/setup") for _ in range(3)]
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert installed(path) == ["requirements-runtime.lock"]


def test_a_python_without_pip_gets_it_from_the_system_and_then_gets_uv(project, path, tmp_path):
    uv = (path.bin / "uv").rename(tmp_path / "uv")
    pip = path.add("pip-python", f'mkdir -p .tools/uv/bin; cp "{uv}" .tools/uv/bin')
    (path.bin / "python3").unlink()
    path.add(
        "python3",
        f"""case "$*" in
          *sys.executable*) echo "$0" ;;
          "-m pip"* | "-m ensurepip"*) exit 1 ;;
          "-m venv"*) mkdir -p "$4/bin"; cp "{pip}" "$4/bin/python" ;;
          *) exec "{sys.executable}" "$@" ;;
        esac""",
    )
    path.add("id", "echo 0")
    path.add("apt-get")
    run(path, project / "scripts/setup")
    assert f"apt-get install -y --no-install-recommends python3.{sys.version_info.minor}-venv" in path.calls
    assert installed(path) == ["requirements-runtime.lock"]


def test_an_old_python_is_named(project, path):
    (path.bin / "python3").unlink()
    path.add("python3", "exit 1")
    assert "needs Python 3.11 or later" in run(path, project / "scripts/serve", status=1)


def test_the_lock_files_agree_with_the_project_and_each_other():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    everything, runtime = (dict(re.findall(r"^(\S+)==(\S+)", (ROOT / lock).read_text(), re.M)) for lock in LOCKS)
    assert runtime.items() <= everything.items(), "Run scripts/lock"
    for pins, lines in [
        (runtime, project["project"]["dependencies"]),
        (everything, project["dependency-groups"]["dev"]),
    ]:
        for need in map(Requirement, lines):
            pin = pins.get(canonicalize_name(need.name))
            assert pin and pin in need.specifier, f"Run scripts/lock for {need}"
