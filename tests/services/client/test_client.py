"""The JavaScript client, and the route that serves it."""

import subprocess
from pathlib import Path

from tests.harness.lost_records import saved
from tests.harness.programs import node_program
from tests.harness.service import environment


def test_the_client_under_node(service):
    command = [node_program(), Path(__file__).with_name("client.test.js")]
    env = environment(FRACAS_URL=service.url, FRACAS_TOKEN=service.token)
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_follower_who_holds_a_lost_record_is_told(service, api):
    fight = api.start()
    lose_the_rest = saved(service, fight.id)
    command = [node_program(), Path(__file__).with_name("loss.test.js")]
    env = environment(FRACAS_URL=service.url, FRACAS_TOKEN=service.token, FIGHT=fight.id)
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        try:
            assert node.stdout.readline() == "lose\n"
            lose_the_rest()
            node.communicate("lost\n", timeout=60)
        finally:
            node.kill()
    assert node.returncode == 0


def test_any_page_may_import_it_and_need_not_fetch_it_twice(api):
    served = api.http.get("/fracas.js", headers={"Origin": "https://table.example"})
    assert served.headers["content-type"] == "text/javascript; charset=utf-8"
    assert served.headers["access-control-allow-origin"] == "*"
    assert api.http.get("/fracas.js", headers={"If-None-Match": served.headers["etag"]}).status_code == 304
