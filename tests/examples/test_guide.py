"""The integration guide, its bot, and the client's page, run as a reader would run them."""

import re
import subprocess
import sys

from tests.examples.pages import code_in
from tests.harness.api import ok
from tests.harness.programs import ROOT, node_program
from tests.harness.service import environment
from tests.services.live.streams import remark

BOT = [sys.executable, ROOT / "examples" / "bot.py"]


def run(command, service, **env):
    env = environment(FRACAS_URL=service.url, **env)
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def told(fight):
    return "".join(f"{record['seq']} {record['text']}\n" for record in fight.log() if record.get("text"))


def test_the_guide_runs_from_top_to_bottom(service, api):
    printed = run([sys.executable, "-c", code_in("integrating.md", "python")], service, FRACAS_ADMIN_TOKEN=api.token)
    assert re.findall(r"^\w+", printed, re.MULTILINE) == [*"123456", "kara", "ogre"]
    assert ok(api.using(printed.split()[-1]).get("/me"))["combatants"] == ["ogre"]


def test_with_a_gm_seat_the_bot_plays_a_fight_until_it_is_decided(service, api):
    fight = api.create(dice="server")
    assert run(BOT, service, FRACAS_TOKEN=fight.seat("gm").api.token) == told(fight)
    assert ok(fight.get())["state"]["decided"]


def test_the_bot_answers_for_its_seat_across_a_restart(host, gm):
    fight = gm.start(dice="mixed")
    seat = fight.seat("player", "b")
    env = environment(FRACAS_URL=host.url, FRACAS_TOKEN=seat.api.token)
    with subprocess.Popen(BOT, env=env, stdout=subprocess.PIPE, text=True) as bot:
        try:
            printed = bot.stdout.readline()
            host.stop()
            host.start()
            fight.strike()
            printed += "".join(bot.stdout.readline() for _ in range(3))
            assert (fight.log()[3]["action"]["type"], fight.log()[3]["by"]["seat"]) == ("parry", seat.seat_id)
            remark(fight)
            fight.act("close")
            assert printed + bot.stdout.read() == told(seat)
            assert bot.wait() == 0
        finally:
            bot.kill()


def test_the_example_on_the_clients_page_runs_on_the_module_as_served(service, api, tmp_path):
    (tmp_path / "fracas.mjs").write_bytes(api.http.get("/fracas.js").content)
    (tmp_path / "example.mjs").write_text(code_in("client.md", "js"))
    printed = run([node_program(), tmp_path / "example.mjs"], service, FRACAS_TOKEN=api.token).splitlines()
    assert printed[0] == "stale_seq 2" and [line.split()[0] for line in printed[1:]] == ["1", "2", "3"]
