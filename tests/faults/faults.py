"""What goes wrong. The faults are dealt like cards, so each befalls each of its victims before any repeats."""

import signal
import time
from contextlib import suppress
from functools import partial

from redis import ResponseError

from services.store.connections import REDIS_TIMEOUT


def deck(deployment, rng, long_pauses):
    """Pairs of a name and a function. A long pause outlasts every timeout."""
    store = deployment.store

    def pause(victim):
        victim.process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(REDIS_TIMEOUT + 2 if rng.random() < long_pauses else rng.uniform(0.1, 0.8))
        finally:
            victim.process.send_signal(signal.SIGCONT)

    def kill(victim):
        victim.kill()
        time.sleep(rng.uniform(0, 0.3))
        victim.start()

    def once_up(fault, part):
        part.wait()
        fault(part)

    def drop_replies(proxy):
        proxy.drop_replies(rng.randint(2, 8))

    def command(*words):
        with suppress(ResponseError):  # A rewrite may be under way already.
            rng.choice(store.primaries).tell(*words)

    def on_a_primary(fault):
        fault(rng.choice(store.primaries))

    def lagging():
        """A pair whose primary has just been taking writes alone."""
        (pair := rng.choice(store.pairs)).wait_in_step()
        pair.cut_off()
        time.sleep(rng.uniform(0.2, 1.0))
        return pair

    def fail_over_unannounced():
        (pair := rng.choice(store.pairs)).wait_in_step()
        pair.fail_over()

    with_replicas = [
        ("cut a replica off", lambda: lagging().reconnect()),
        ("fail over: the primary dies", fail_over_unannounced),
        ("fail over: the primary dies ahead of its replica", lambda: lagging().fail_over()),
        ("fail over: the primary is demoted ahead of its replica", lambda: lagging().fail_over(dead=False)),
    ]

    cards = [
        *((f"{f.__name__} {p.command}", partial(once_up, f, p)) for f in (kill, pause) for p in deployment.parts),
        *((f"{f.__name__} redis", partial(on_a_primary, f)) for f in (kill, pause)),
        *(("cut connections", proxy.cut) for proxy in deployment.proxies),
        *(("drop replies", partial(drop_replies, proxy)) for proxy in deployment.proxies),
        ("flush scripts", partial(command, "SCRIPT FLUSH")),
        ("rewrite the append-only file", partial(command, "BGREWRITEAOF")),
        *(with_replicas if store.pairs else ()),
    ]
    return rng.sample(cards, len(cards))


def deal(deployment, rng, plan):
    dealt = []
    while len(dealt) < plan.faults:
        cards = [card for card in deck(deployment, rng, plan.long_pauses) if card[0].startswith(plan.only)]
        assert cards, f"No fault of this deployment begins with {plan.only!r}"
        dealt += cards
    return dealt[: plan.faults]
