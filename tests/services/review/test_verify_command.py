import json
import re

from tests.harness.api import Fight, ok
from tests.harness.programs import ROOT
from tests.harness.service import fracas
from tests.projections.audit.books import Book, exported, rehashed


def test_it_gives_the_report_that_the_service_gives(api):
    fight = api.start(dice="server")
    head = fight.act("close")["hash"]
    done = fracas("verify", "-", "--json", "--head", head.upper(), input=fight.get("/export").text)
    report = json.loads(done.stdout)
    assert (done.returncode, report) == (0, ok(fight.get("/verification", head=head)))
    assert [report[check]["status"] for check in ("chain", "dice", "rules")] == ["passed"] * 3


def test_a_forgery_is_named_in_words_that_are_safe_to_print(tmp_path):
    book = Book(name="\x1b[2JAmbush").act("start")
    parents, records = book.secret, book.fork().strike().records
    records[3]["events"][0]["type"] = "ruled"
    (path := tmp_path / "fight.jsonl").write_bytes(exported(rehashed(records)))
    done = fracas("verify", path, "--secret", parents)
    title, _, chain, dice, rules, *_ = done.stdout.splitlines()
    assert (done.returncode, title[:13]) == (1, "Book, from re")
    assert chain.startswith("Chain  PASSED")
    assert dice.startswith("Dice   UNPROVEN") and dice.endswith("Unproven: 1 whose secret is sealed.")
    assert rules.startswith("Rules  FAILED    Record 4, at line 4: `events.0.type` is")

    path.write_bytes(exported(records[:2]))
    assert fracas("verify", path).stdout.startswith("\\x1b[2JAmbush (palladium")


def test_what_cannot_be_checked_at_all_exits_with_2(tmp_path):
    missing, short = fracas("verify", tmp_path / "gone.jsonl"), fracas("verify", "-", "--head", "")
    assert (missing.returncode, short.returncode) == (2, 2)
    assert "gone.jsonl: No such file" in missing.stderr
    assert "--head takes all 64" in short.stderr


def test_the_example_in_the_docs_is_what_it_prints():
    page = (ROOT / "docs/audit.md").read_text(encoding="utf-8")
    ((command, shown),) = re.findall(r"```console\n\$ fracas (.*?)\n(.*?)```", page, re.DOTALL)
    figures = re.compile(r"\w*\d\w*")  # Ids, hashes and counts, which are the fixture's and not the command's.
    assert figures.sub("#", fracas(*command.split(), cwd=ROOT).stdout) == figures.sub("#", shown)


def test_a_simulated_run_follows_the_rules_and_proves_no_dice(api):
    fight = api.start(dice="table")
    simulation = ok(fight.post("/simulations", {"runs": 1}))["id"]
    sample = Fight(api, ok(fight.post(f"/simulations/{simulation}/forks")))
    report = ok(sample.get("/verification"))
    assert (report["ok"], report["rules"]["status"], report["dice"]["status"]) == (True, "passed", "unproven")
    assert report["dice"]["simulated"] == ok(sample.get("/dice"))["simulated"] > 0
