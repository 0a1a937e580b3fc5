"""`fracas simulate`, and the examples on the pages about odds, play by post and saved sheets."""

import re

import pytest

from tests.harness.api import ok
from tests.harness.service import ROOT

BRIDGE = ROOT / "examples/fights/palladium.json"


@pytest.mark.parametrize("page", ["odds.md", "play-by-post.md", "saved-sheets.md"])
def test_each_example_runs_and_prints_what_the_page_shows(cli, monkeypatch, page):
    examples = re.findall(r"^\$ fracas (.*)\n((?:(?:[^$`\n].*)?\n)*)", (ROOT / "docs" / page).read_text(), re.MULTILINE)
    assert len(examples) > 2
    monkeypatch.chdir(ROOT)
    for line, shown in examples:
        assert shown in re.sub(" +\n", "\n", cli(line).out)


def test_a_file_gives_the_same_answer_as_the_service(cli):
    plan = "--runs 10 --seed 4 --json --what-if 'adjust Ogre set.natural_ar=14; start'"
    made = cli("new --json", BRIDGE).json
    assert cli(f"simulate {plan}", BRIDGE).json["variations"] == cli(f"simulate {plan}", made["id"]).json["variations"]


def test_a_run_can_be_opened_as_a_fork(cli, gm):
    fight = gm.start()
    told = cli("simulate --runs 2 --fork 2 --what-if 'pass a'", fight.id).err
    (fork,) = ok(fight.get("/forks"))["forks"]
    assert told == f"Opened pass a: simulated run 2 as {fork['id']}.\n"


def test_a_roster_needs_no_service_and_names_stay_text(command):
    roster = b'name,side,hp\n"[red]Kara",\xe2\x80\xaeparty,5\nOgre,foes,5\n'
    shown = command("simulate - --system Duel --runs 3", input=roster).out
    assert "[red]Kara" in shown
    assert "\\u202eparty" in shown


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["missing.json"], 1, "Cannot read missing.json"),
        ([ROOT / "examples/rosters/duel.csv"], 2, "--system"),
        ([BRIDGE, "--runs", 0], 1, "Runs must be at least 1"),
        ([BRIDGE, "--at", 2], 2, "--at and --fork"),
        ([BRIDGE, "--what-if", "adjust orge set.hp=1"], 1, "did you mean 'ogre'"),
        ([BRIDGE, "--what-if", "adjust 'ogre"], 2, "no closing quotation"),
        ([BRIDGE, "--what-if", ""], 1, "actions"),
    ],
)
def test_a_mistake_is_named(command, arguments, status, said):
    assert said in command("simulate", *arguments, status=status).err
