"""The Redis under a trial: alone, with a replica behind one address, or a cluster of three such pairs."""

from redis import RedisCluster

from services.store.requirements import DURABLE
from tests.harness.failover import replicated_cluster, replicated_redis
from tests.harness.redis_server import redis_server

CONFIG = [" ".join(pair) for pair in DURABLE.items()]


class Alone:
    pairs = ()

    def __init__(self, stack, folder):
        self.primaries = [stack.enter_context(redis_server(folder, *CONFIG))]

    def socket(self):
        """Where each process's line leads."""
        return self.primaries[0].socket

    def settings(self, line):
        return {"FRACAS_REDIS_URL": line}

    def client(self):
        return self.primaries[0].client()


class Replicated(Alone):
    primaries = property(lambda self: [pair.primary for pair in self.pairs])

    def __init__(self, stack, folder):
        self.pairs = [stack.enter_context(replicated_redis(folder, *CONFIG))]


class Clustered(Replicated):
    """Processes find the nodes for themselves, so their lines lead to the queue."""

    def __init__(self, stack, folder):
        self._cluster = stack.enter_context(replicated_cluster(folder, *CONFIG))
        self._queue = stack.enter_context(redis_server(folder / "queue"))
        self.pairs = self._cluster.shards

    def socket(self):
        return self._queue.socket

    def settings(self, line):
        return {"FRACAS_REDIS_URL": self._cluster.url, "FRACAS_REDIS_CLUSTER": True, "FRACAS_QUEUE_URL": line}

    def client(self):
        return RedisCluster.from_url(self._cluster.url)


STORES = {"alone": Alone, "replicated": Replicated, "cluster": Clustered}
