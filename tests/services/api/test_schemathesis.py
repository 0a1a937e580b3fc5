"""Schemathesis sends what the OpenAPI document allows and forbids. No answer may be a 5xx, or break the document.

Made-up ids would get only 404, so most requests are pointed at real fights of each system, in the middle of play.
`FUZZ_SCALE` multiplies the number of requests, and `FUZZ_SEED` gives others.
"""

import os
import random
from collections import Counter

import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from rules.registry import ENGINES
from tests.harness.api import Api, Fight, ok
from tests.harness.receiver import Receiver
from tests.harness.service import serving
from tests.rules.casts import CASTS
from tests.rules.random_play import random_sheet

SCALE, SEED = int(os.environ.get("FUZZ_SCALE", 1)), int(os.environ.get("FUZZ_SEED", 1))
EXAMPLES = {"declare_action": 60, "create_encounter": 10}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
NAMING = ("actor", "target", "holder", "combatant", "targets", "combatants")


schemathesis.serializer("application/jsonl", "text/csv")(lambda context, value: str(value).encode(errors="replace"))


class Scene:
    """A fight that goes on between requests, with one of everything that a path can name."""

    def __init__(self, api, system, rng, receiver):
        sheets = [random_sheet(CASTS[system], rng, number) for number in range(4)]
        self.fight = fight = Fight(api, ok(api.post("/encounters", {"system": system, "combatants": sheets})))
        self.ids, self.rng = list(fight.state["combatants"]), rng
        fight.act("start")
        gm, player = fight.seat("gm"), fight.seat("player", *self.ids[:2])
        self.player = player.api.token
        self.tokens = [api.token, api.token, gm.api.token, self.player]
        self.names = {
            "id": fight.id,
            "system": system,
            "with": fight.fork().id,
            "seat": fight.seat("spectator").seat_id,
            "webhook": ok(fight.post("/webhooks", {"url": receiver.url}))["id"],
            "simulation": ok(gm.post("/simulations", {"runs": 1}))["id"],
        }
        self.choice = None

    def play_on(self):
        """False once the fight is closed, deleted or stuck."""
        for last in (False, True):
            offered = self.fight.get("/choices")
            if not offered.is_success or not (choices := offered.json()["choices"]):
                return False
            self.choice = self.rng.choice(choices)
            if not last:
                self.fight.write("/actions", self.choice)
        return True

    def ground(self, case):
        """Puts real names in place of most made-up ones."""
        rng = self.rng
        for given in (case.path_parameters or {}, case.query or {}):
            given.update({name: self.names[name] for name in self.names if name in given and rng.random() < 0.9})
        if not isinstance(body := case.body, dict) or rng.random() < 0.2:
            return
        for name in (name for name in NAMING if name in body):
            if isinstance(body[name], str):
                body[name] = self.choice.get(name) or rng.choice(self.ids)
            elif isinstance(body[name], list) and all(isinstance(each, str) for each in body[name]):
                body[name] = rng.sample(self.ids, min(len(body[name]), 3))
        body.update({name: rng.randint(1, self.fight.seq) for name in ("to", "at", "seq") if name in body})
        for name in ("expected_seq", "prompt", "rolls", "weapon"):
            body.pop(name, None)


class Fuzzer:
    def __init__(self, api, receiver):
        self.api, self.receiver, self.rng = api, receiver, random.Random(SEED)
        self.scenes, self.failures, self.statuses = {}, [], Counter()
        self.accepted = set()

    def scene_for(self, case):
        kind = case.body.get("type") if isinstance(case.body, dict) else None
        knowing = [name for name, engine in ENGINES.items() if isinstance(kind, str) and kind in engine.actions]
        system = self.rng.choice(knowing or list(ENGINES))
        while system not in self.scenes or not self.scenes[system].play_on():
            self.scenes[system] = Scene(self.api, system, self.rng, self.receiver)
        return self.scenes[system]

    def tame(self, case):
        """Nothing may be sent anywhere but to this test's receiver, wait for a record, or keep the worker busy."""
        if case.method == "POST" and case.path.endswith("/webhooks"):
            case.body = (case.body if isinstance(case.body, dict) else {}) | {"url": self.receiver.url}
        if str((case.query or {}).get("min_seq", "")).strip("-"):
            case.query["min_seq"] = self.rng.choice([1, -1, "soon"])
        if isinstance(case.body, dict) and case.path.endswith("/simulations") and case.body.get("runs", 1):
            case.body["runs"] = 1

    def send(self, case):
        scene = self.scene_for(case)
        scene.ground(case)
        self.tame(case)
        token = self.rng.choice(scene.tokens)
        if case.path.endswith("/actions") and (case.operation.label, scene.names["system"], False) not in self.accepted:
            # Few made-up actions are legal, and each system must get an outcome checked whatever the dice do.
            case.body, case.path_parameters["id"], token = scene.choice, scene.fight.id, self.api.token
        headers = {"Authorization": f"Bearer {token}"}
        response = case.call(headers=headers, allow_redirects=False, timeout=60)
        self.statuses[response.status_code] += 1
        if response.status_code < 300:
            self.accepted.add((case.operation.label, scene.names["system"], token == scene.player))
        try:
            case.validate_response(response, CHECKS, headers=headers)
        except FailureGroup as failures:
            self.failures.append(f"{case.operation.label}\n{str(failures.message)[:3000]}")

    def fuzz(self, operation, mode):
        @hypothesis.seed(SEED)
        @hypothesis.settings(
            max_examples=SCALE * EXAMPLES.get(operation.definition.raw["operationId"], 4),
            phases=[hypothesis.Phase.generate],  # The fights move on, so a case cannot be shrunk by sending it again.
            database=None,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(mode))
        def each(case):
            self.send(case)

        each()


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_no_request_gets_a_server_error_or_an_answer_that_breaks_the_schema(tmp_path):
    settings = {"FRACAS_RATE_LIMIT": 0, "FRACAS_WEBHOOKS_ALLOW_PRIVATE": True}
    with Receiver() as receiver, serving(tmp_path, **settings) as service, service.client() as http:
        schema = schemathesis.openapi.from_url(f"{service.url}/openapi.json").exclude(path_regex="/stream$")
        schema.config.generation.update(with_security_parameters=False)
        operations = [result.ok() for result in schema.get_all_operations()]
        fuzzer = Fuzzer(Api(http, service.token), receiver)
        for operation in sorted(operations, key=lambda operation: operation.path.endswith("/rebuild")):
            fuzzer.fuzz(operation, GenerationMode.POSITIVE)
            if operation.body or operation.query:
                fuzzer.fuzz(operation, GenerationMode.NEGATIVE)
    print(len(operations), "operations;", fuzzer.statuses.total(), "requests:", sorted(fuzzer.statuses.items()))
    assert not fuzzer.failures, "\n\n".join(fuzzer.failures[:10])
    acted_in = {system for label, system, _ in fuzzer.accepted if label.endswith("/actions")}
    assert acted_in == ENGINES.keys()
    assert any("{id}" in label and as_player for label, _, as_player in fuzzer.accepted)
