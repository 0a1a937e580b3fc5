"""A sparring partner: it plays whatever its seat may play, and prints the narration.

    FRACAS_TOKEN=<a seat's token> python examples/bot.py

It stops when the fight is decided or closed. It needs httpx, and reads FRACAS_URL if the service is not local.
"""

import json
import os
import random
import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx

Json = dict[str, Any]
BUSY = (429, 502, 503, 504)
FAVORITES = ("strike", "attack", "parry")


def call(http: httpx.Client, method: str, path: str, **options: Any) -> httpx.Response:
    """Tries until Fracas answers. That is safe for a GET, and for a POST with an Idempotency-Key."""
    for wait in (0.25, 0.5, 1, 2, 4, 8, 8, 8):
        try:
            response = http.request(method, path, **options)
            if response.status_code not in BUSY:
                return response
            time.sleep(float(response.headers.get("Retry-After", wait)))
        except httpx.TransportError:
            time.sleep(wait)
    sys.exit(f"Fracas does not answer at {http.base_url}.")


def checked(response: httpx.Response) -> Json:
    body: Json = response.json()
    if response.is_error:
        sys.exit(body["detail"])
    return body


def follow(http: httpx.Client, fight: str) -> Iterator[Json]:
    """Each record once and in order, however often the connection drops."""
    held: Json = {}
    while True:
        try:
            with http.stream("GET", f"{fight}/stream", params=held) as response:
                if response.status_code == 204:  # Closed, and there is nothing more.
                    return
                if response.is_error and response.status_code not in BUSY:
                    sys.exit(json.loads(response.read())["detail"])
                for data in (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: ")):
                    if data.get("reason") in ("closed", "deleted", "revoked"):
                        return
                    if data.get("reason") == "diverged":  # Redis failed over, and lost a record: start again.
                        held = {}
                    if "seq" in data:
                        held = {"after": data["seq"], "hash": data["hash"]}
                        yield data
        except httpx.TransportError:
            pass
        time.sleep(1)


def play(http: httpx.Client, fight: str, seq: int) -> None:
    offer = checked(call(http, "GET", f"{fight}/choices"))
    if offer["seq"] != seq or not offer["choices"]:
        return
    favorites = [choice for choice in offer["choices"] if choice["type"] in FAVORITES]
    action = random.choice(favorites or offer["choices"]) | {"expected_seq": seq}
    # With one key for each moment of the fight, a retry cannot act twice.
    response = call(http, "POST", f"{fight}/actions", json=action, headers={"Idempotency-Key": f"bot-{seq}"})
    if response.json().get("code") not in ("stale_seq", "key_reused"):  # Else another was quicker: their record comes.
        checked(response)


def main() -> None:
    url = os.environ.get("FRACAS_URL", "http://127.0.0.1:8420").rstrip("/")
    headers = {"Authorization": f"Bearer {os.environ.get('FRACAS_TOKEN') or sys.exit(__doc__)}"}
    # A heartbeat comes every 5 seconds, so 20 seconds of silence mean a dead connection.
    with httpx.Client(base_url=f"{url}/v1", headers=headers, timeout=20) as http:
        encounter = checked(call(http, "GET", "/me"))["encounter"] or sys.exit("The token must be a seat's.")
        fight = f"/encounters/{encounter}"
        for record in follow(http, fight):
            if record.get("text"):
                print(record["seq"], record["text"], flush=True)
            view = checked(call(http, "GET", fight))
            if view["seq"] > record["seq"]:  # Still catching up.
                continue
            if view["state"]["decided"]:
                return
            play(http, fight, view["seq"])


if __name__ == "__main__":
    main()
