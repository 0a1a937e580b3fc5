"""What goes wrong. The faults are dealt like cards, so each befalls each of its victims before any repeats."""

import signal
import time
from contextlib import suppress
from functools import partial

from redis import ResponseError

from services.store.connections import REDIS_TIMEOUT


def deck(deployment, rng, long_pauses):
    """Pairs of a name and a function. A long pause outlasts every timeout."""
    redis = deployment.redis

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
        with redis.client() as client, suppress(ResponseError):  # A rewrite may be under way already.
            client.execute_command(*words)

    cards = [
        *((f"{f.__name__} {p.command}", partial(once_up, f, p)) for f in (kill, pause) for p in deployment.parts),
        *((f"{f.__name__} redis", partial(f, redis)) for f in (kill, pause)),
        *(("cut connections", proxy.cut) for proxy in deployment.proxies),
        *(("drop replies", partial(drop_replies, proxy)) for proxy in deployment.proxies),
        ("flush scripts", partial(command, "SCRIPT FLUSH")),
        ("rewrite the append-only file", partial(command, "BGREWRITEAOF")),
    ]
    return rng.sample(cards, len(cards))


def deal(deployment, rng, count, long_pauses):
    dealt = []
    while len(dealt) < count:
        dealt += deck(deployment, rng, long_pauses)
    return dealt[:count]
