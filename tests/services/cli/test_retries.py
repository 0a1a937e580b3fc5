"""The command line behind a proxy that loses answers."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from services.cli import remote


@pytest.fixture
def mishaps(cli, api, monkeypatch):
    """What befalls the answers to the next writes, once the service has acted: a status, or None for a cut line."""
    waiting = []

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = api.http.request(self.command, self.path, headers=dict(self.headers), content=body)
            if self.command != "GET" and waiting:
                if status := waiting.pop(0):
                    self.send_error(status)
                return
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers.get("Content-Type"))
            self.end_headers()
            self.wfile.write(answer.content)

        do_GET = do_POST = do_DELETE = relay

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("FRACAS_URL", f"http://127.0.0.1:{proxy.server_port}")
        monkeypatch.setattr(remote, "PAUSES", (0, 0))
        yield waiting
        proxy.shutdown()


def test_an_action_whose_answer_is_lost_happens_once(cli, gm, mishaps):
    fight = gm.start()
    mishaps += [None, 502]
    cli(f"act {fight.id} adjust a add.hp=-1")
    assert (mishaps, len(fight.log())) == ([], 3)


def test_a_file_is_sent_whole_again(cli, gm, mishaps):
    fight = gm.start()
    mishaps.append(None)
    assert cli("import - --json", input=fight.get("/export").content).json["state"] == fight.state


@pytest.mark.parametrize("mishap", [None, 504])
def test_a_delete_whose_answer_is_lost_is_done(cli, gm, mishaps, mishap):
    mishaps.append(mishap)
    assert "Deleted" in cli(f"delete {gm.start().id} --yes").out


@pytest.mark.parametrize("mishap", [None, 504])
def test_giving_up_says_that_the_outcome_is_unknown(cli, gm, mishaps, mishap):
    mishaps += [mishap] * 3
    assert "may have been done" in cli(f"act {gm.start().id} pass", status=3).err


def test_no_service_has_a_status_of_its_own(command, tmp_path):
    assert "fracas serve" in command("list --data-dir", tmp_path, status=3).err
