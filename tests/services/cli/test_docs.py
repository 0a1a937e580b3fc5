"""The manual's commands, on a service that they must find by themselves."""

import re

import pytest

from services.cli import finding
from tests.harness.service import ROOT, serving


def test_each_example_runs_and_prints_what_the_page_shows(command, tmp_path, monkeypatch):
    page = (ROOT / "docs/command-line.md").read_text()
    examples = re.findall(r"^\$ fracas (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert len(examples) > 20
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.setattr(finding, "WAITS", [0.1] * 300)  # The worker may be slow to list a new name.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FRACAS_DATA_DIR", str(tmp_path / "data"))
    with serving(tmp_path / "data", FRACAS_ADMIN_TOKEN=None):
        for line, shown in examples:
            assert shown in command(line).out
        assert command("rebuild --json").json == {"total": 4, "remaining": 0, "parked": {}}


@pytest.mark.parametrize(("page", "last"), [("README.md", "verify"), ("docs/corrections.md", "carry")])
def test_a_pages_fight_plays(cli, tmp_path, monkeypatch, page, last):
    examples = re.findall(r"^\$ fracas (.*)\n((?:[^$`].*\n)*)", (ROOT / page).read_text(), re.MULTILINE)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.setattr(finding, "WAITS", [0.1] * 300)
    monkeypatch.chdir(tmp_path)
    for line, shown in examples:
        assert shown in cli(line).out
    assert examples[-1][0].startswith(last)


def test_rebuild_fails_when_no_worker_runs(command, scratch_redis, core, tmp_path, monkeypatch):
    with serving(tmp_path, "api", FRACAS_REDIS_URL=scratch_redis.url) as alone:
        monkeypatch.setenv("FRACAS_URL", alone.url)
        monkeypatch.setenv("FRACAS_TOKEN", alone.token)
        command("new", ROOT / "examples/fights/duel.json")
        assert "1 of 1 encounters" in command("rebuild --patience 0.3", status=1).err
