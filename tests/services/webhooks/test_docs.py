import re
import subprocess
import sys

from tests.harness.api import ok
from tests.harness.service import ROOT, environment


def test_the_receiver_in_the_manual_prints_the_narration(service, api):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/webhooks.md").read_text(), re.DOTALL)
    key = api.new_key()
    env = environment(FRACAS_URL=service.url, FRACAS_TOKEN=key.token, no_proxy="127.0.0.1")
    with subprocess.Popen([sys.executable, "-c", example], env=env, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout.readline() == "Listening.\n"
            texts = [record["text"] + "\n" for record in key.start().log()]
            assert [program.stdout.readline() for _ in texts] == texts
        finally:
            ok(api.delete(f"/keys/{ok(key.get('/me'))['id']}"))
            program.kill()
