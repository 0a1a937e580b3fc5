"""One run: tables play while faults fall, then all is left to recover, and audited.

The seed fixes the faults and each client's habits. How they interleave is up to the machine.
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from threading import Event

from rules.registry import ENGINES
from tests.faults import audit
from tests.faults.client import Client, Ledger
from tests.faults.deployment import deployed
from tests.faults.faults import deal
from tests.faults.tables import Table, watch
from tests.harness.receiver import Receiver

CLIENT_TIMEOUT = 8.0
"""Longer than a stream's heartbeat, and shorter than a long pause."""


@dataclass(frozen=True)
class Plan:
    faults: int
    actions: int
    seed: int
    without: tuple[str, ...] = ()
    long_pauses: float = 0.0
    """The share of pauses that outlast every timeout."""
    patience: float = 120.0
    """Seconds that recovery may take, or play may stand still."""
    redis: str = "alone"
    replicas: int = 0
    only: str = ""
    """How the names of the faults begin."""

    @property
    def lossy(self):
        """Whether what was acknowledged may be lost."""
        return self.redis != "alone" and not self.replicas


@dataclass(frozen=True)
class Report:
    findings: list[tuple[str, str]]
    faults: Counter
    counts: dict[str, int]


class Trial:
    def __init__(self, plan, deployment, stack):
        self.plan, self.deployment, self._stack = plan, deployment, stack
        self.receiver = stack.enter_context(Receiver())
        self.ledger, self.dealt = Ledger(lossy=plan.lossy), Counter()
        self._threads = stack.enter_context(ThreadPoolExecutor(64))
        self._enough = Event()
        self._players, self._watchers = [], []
        stack.callback(self.ledger.over.set)
        stack.callback(self._enough.set)
        self.tables = [Table(system, self._client(f"{system}-gm"), self._follow) for system in ENGINES]

    def play(self):
        operator, _ = self.deployment.clients(self._stack, timeout=60)
        operator.post("/webhooks", json={"url": self.receiver.url, "role": "gm"}).raise_for_status()
        for pair in self.deployment.store.pairs:
            pair.wait_in_step()
        for table in self.tables:
            guest = self._client(f"{table.system}-guest")
            self._players += [
                self._threads.submit(table.run, self._enough),
                self._threads.submit(table.join, guest, self._enough),
            ]
        plan = self.plan
        for name, fault in deal(self.deployment, random.Random(plan.seed), plan):
            self._play_on(plan.actions // (plan.faults + 1))
            fault()
            self.dealt[name] += 1
            print(f"Fault {self.dealt.total()}, after {len(self.ledger.actions):,} actions: {name}", file=sys.stderr)
        self._play_on(max(10, plan.actions - len(self.ledger.actions)))
        self._enough.set()
        for player in self._players:
            player.result()

    def recover(self):
        """The last records' wake-ups are lost, because no later record can then make up for them."""
        self.deployment.wait()
        self._within_patience(self._workers_done, self.plan.patience / 10)
        for worker in self.deployment.workers:
            worker.line.drop_replies(1)
        self.tables[0].create()  # Without the `head` guard, every close could be lost, and wake nobody.
        for table in self.tables:
            table.close()
        if self.plan.lossy:  # A close can be lost too, even after its stream has ended.
            gm = self.tables[0].gm
            for id in list(self.ledger.streamed):
                gm.post(f"/encounters/{id}/actions", {"type": "close"})
        self._within_patience(self._workers_done, self.plan.patience)
        wait(self._watchers, self.plan.patience)
        if self.plan.lossy:
            wait([self._threads.submit(watch, gm, id) for id in self.ledger.streamed], self.plan.patience)
        self._within_patience(self._all_delivered, self.plan.patience)
        for proxy in self.deployment.proxies:
            proxy.drop_replies(0)

    def report(self):
        client, ledger, folded = self._client("auditor", timeout=120), self.ledger, {}
        with self.deployment.store.client() as redis:
            logs, unfinished = audit.stored_logs(client, redis), audit.unfinished_wakeups(redis)
        requests, failed_over = list(audit.check_requests(ledger.requests, logs)), self.plan.redis != "alone"
        findings = [
            *(finding for finding in requests if finding[0] != "lost" or not self.plan.lossy),
            *(finding for id, log in logs.items() for finding in audit.check_chain(id, log)),
            *(finding for id, log in logs.items() for finding in audit.check_corrections(id, log)),
            *(finding for id, log in logs.items() for finding in audit.check_replay(client, id, log, folded)),
            *(finding for id in ledger.streamed.keys() & logs for finding in audit.check_verification(client, id)),
            *audit.check_list(client, logs),
            *audit.check_streams(ledger.streamed, logs),
            *audit.check_webhook(self.receiver.requests, logs, failed_over),
            *([("stream", "A watcher was told of a loss")] if ledger.tally["diverged"] and not failed_over else []),
            *([("feed", f"{unfinished} wake-ups were never finished")] if unfinished else []),
            *(("answer", surprise) for surprise in ledger.surprises),
            *audit.check_processes(self.deployment.parts),
        ]
        lost = sum(kind == "lost" for kind, _ in requests)
        return Report(findings, self.dealt, self._counts(logs) | {"acknowledged requests lost": lost})

    def _counts(self, logs):
        own = [record for id, log in logs.items() for record in log if record["encounter"] == id]
        kinds, tally = Counter(record["events"][0]["type"] for record in own), self.ledger.tally
        return {
            "actions": len(self.ledger.actions),
            "records": len(own),
            "rewinds": kinds["rewound"],
            "records of corrections": sum("amendment" in record for record in own),
            "fights": kinds["created"],
            "forks": kinds["forked"],
            "replies dropped": sum(proxy.dropped for proxy in self.deployment.proxies),
            "tries with no answer": tally["no answer"],
            "tries answered 503": tally["503"],
            "tries answered 409": tally["409"],
            "answers replayed": tally["replayed"],
            "streams": len(self.ledger.streamed),
            "stream connections": tally["stream opened"],
            "watchers told of a loss": tally["diverged"],
            "webhook deliveries": len(self.receiver.requests),
        }

    def _client(self, name, timeout=CLIENT_TIMEOUT):
        apis = self.deployment.clients(self._stack, timeout)
        return Client(name, apis, random.Random(f"{self.plan.seed} {name}"), self.ledger)

    def _follow(self, gm, id):
        self._watchers.append(self._threads.submit(watch, gm, id))

    def _play_on(self, actions):
        """Until so many more are acknowledged, so that every fault finds the tables busy."""
        wanted = len(self.ledger.actions) + actions
        while (done := len(self.ledger.actions)) < wanted:
            moved = self._within_patience(lambda: len(self.ledger.actions) > done, max(120, self.plan.patience))
            assert moved, f"Play stood still after {done} actions"

    def _workers_done(self):
        with self.deployment.store.client() as redis:
            return not audit.unfinished_wakeups(redis)

    def _all_delivered(self):
        with self.deployment.store.client() as redis:
            heads = {redis.hget(head, "hash").decode() for head in redis.scan_iter("fracas:*:head", count=1000)}
        return heads <= {received.record["hash"] for received in list(self.receiver.requests)}

    def _within_patience(self, check, patience):
        deadline = time.monotonic() + patience
        while not (answer := check()) and time.monotonic() < deadline:
            self.deployment.sleep(0.05)
            for player in self._players:
                if player.done():
                    player.result()
        return answer


def run(plan, folder):
    with deployed(folder, plan) as deployment, ExitStack() as stack:
        trial = Trial(plan, deployment, stack)
        trial.play()
        trial.recover()
        return trial.report()
