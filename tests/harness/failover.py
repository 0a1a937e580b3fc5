"""Real primaries with a replica each, which can be cut off and promoted."""

from contextlib import ExitStack, closing, contextmanager

from redis import RedisError

from tests.harness.cluster import cluster_node, redis_cluster
from tests.harness.proxy import Proxy
from tests.harness.redis_server import redis_server
from tests.harness.waiting import eventually


class Pair:
    def __init__(self, primary, replica):
        self.primary, self.replica = primary, replica

    def cut_off(self):
        """The replica gets nothing more, since it cannot sign in again."""
        self.replica.tell("CONFIG SET", "masteruser", "nobody", "masterauth", "wrong")
        self.replica.tell("CLIENT KILL", "TYPE", "master")

    def reconnect(self):
        self.replica.tell("CONFIG SET", "masteruser", "", "masterauth", "")
        self.wait_in_step()

    def wait_in_step(self):
        """Until the replica has all that the primary has now."""
        wanted = self.primary.tell("INFO", "replication")

        def in_step():
            try:
                now = self.replica.tell("INFO", "replication")
            except RedisError:  # It is loading its copy.
                return False
            # A primary takes a new id with its first replica.
            same = now["master_replid"] == self.primary.tell("INFO", "replication")["master_replid"]
            up = same and now.get("master_link_status") == "up"
            return up and now["master_repl_offset"] >= wanted["master_repl_offset"]

        eventually(in_step, "the replica")

    def fail_over(self, *, dead=True):
        """The old primary comes back as the replica. If it is not `dead`, it keeps its connections."""
        if dead:
            self.primary.kill()
        self._promote()
        self.primary, self.replica = self.replica, self.primary
        self.primary.tell("CONFIG SET", "masteruser", "", "masterauth", "")
        self._demote(dead)
        self.wait_in_step()


class PairBehindOneAddress(Pair):
    """As a hosted service has it: `url` leads to whichever is the primary when a connection is made."""

    def __init__(self, primary, replica):
        super().__init__(primary, replica)
        self._own_config = primary.config
        self.address, self.link = Proxy(lambda: self.primary.socket), Proxy(lambda: self.primary.socket)
        self.url = f"redis://127.0.0.1:{self.address.port}"
        self._demote(dead=False)
        self.wait_in_step()

    def close(self):
        self.address.close()
        self.link.close()

    def _promote(self):
        self.replica.config = self._own_config
        self.replica.tell("REPLICAOF", "NO", "ONE")

    def _demote(self, dead):
        self.replica.config = (*self._own_config, f"replicaof 127.0.0.1 {self.link.port}")
        self.replica.start() if dead else self.replica.tell("REPLICAOF", "127.0.0.1", self.link.port)


class Shard(Pair):
    def _promote(self):
        self.replica.tell("CLUSTER", "FAILOVER", "TAKEOVER")

    def _demote(self, dead):
        if dead:  # The other nodes tell it what it has become.
            self.replica.start()


@contextmanager
def replicated_redis(folder, *config):
    config = ("repl-diskless-sync-delay 0", *config)
    with (
        redis_server(folder / "first", *config) as first,
        redis_server(folder / "second", *config) as second,
        closing(PairBehindOneAddress(first, second)) as pair,
    ):
        yield pair


@contextmanager
def replicated_cluster(folder, *config):
    """Three shards. No replica promotes itself."""
    config = ("cluster-replica-no-failover yes", "cluster-allow-replica-migration no", *config)
    with redis_cluster(folder, *config) as cluster, ExitStack() as stack:
        cluster.shards = []
        for number, primary in enumerate(cluster.nodes):
            replica = stack.enter_context(cluster_node(folder / f"replica-{number}", *config))
            cluster.add_replica(replica, primary)
            cluster.shards.append(Shard(primary, replica))
        yield cluster
