import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from tests.harness.programs import ROOT, missing, redis_program
from tests.harness.service import Service, environment
from tests.integrations.foundry.world import installed
from tests.services.launch.fights import start_a_fight


@pytest.fixture
def uv():
    program = shutil.which("uv") or shutil.which(ROOT / ".tools/uv/bin/uv") or missing("uv")
    env = environment(UV_SYSTEM_CERTS=1, UV_NATIVE_TLS=1, PYTHONPATH=None)
    return lambda *arguments: subprocess.run([program, "--quiet", *arguments], env=env, check=True)


@pytest.mark.slow
def test_a_built_wheel_serves_a_fight_outside_the_checkout(tmp_path, uv):
    redis_program()
    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    [wheel] = tmp_path.glob("*.whl")
    uv("pip", "install", "--python", tmp_path / "venv", "--constraint", ROOT / "requirements-runtime.lock", wheel)

    with closing(Service(tmp_path / "data", program=[tmp_path / "venv/bin/fracas"], PYTHONPATH=None)) as service:
        service.start()
        start_a_fight(service)
        assert {"main.js", "relay/relay.js", "fracas.css"} < set(installed(f"{service.url}/foundry/module.json"))
        assert service.stop() == 0

    def run(program, *arguments):
        command, env = [tmp_path / "venv/bin" / program, *arguments], environment(PYTHONPATH=None)
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True).stderr

    assert "pip install 'fracas[discord]'" in run("fracas", "discord")
    extra = f"{wheel}[discord]"
    uv("pip", "install", "--python", tmp_path / "venv", "--constraint", ROOT / "requirements-runtime.lock", extra)
    assert run("python", "-c", "import integrations.discord.bot") == ""
    assert "Set FRACAS_DISCORD_TOKEN" in run("fracas", "discord")
