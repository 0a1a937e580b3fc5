"""A real Redis Cluster for a test: primaries on loopback, and replicas if asked for."""

from contextlib import ExitStack, contextmanager
from itertools import pairwise

from tests.harness.redis_server import redis_server
from tests.harness.waiting import eventually, free_port

SLOTS = 16384


class Cluster:
    def __init__(self, nodes):
        self.nodes = nodes
        self.url = f"redis://127.0.0.1:{nodes[0].port}"

    def form(self):
        edges = [SLOTS * n // len(self.nodes) for n in range(len(self.nodes) + 1)]
        for epoch, (node, (first, end)) in enumerate(zip(self.nodes, pairwise(edges), strict=True), 1):
            node.tell("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            node.tell("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for node in self.nodes:
            self._introduce(node)
        self.wait_until_up()

    def add_replica(self, replica, primary):
        self._introduce(replica)
        name = primary.tell("CLUSTER", "MYID")
        eventually(lambda: name in replica.tell("CLUSTER", "NODES"), "the replica to meet its primary")
        replica.tell("CLUSTER", "REPLICATE", name)
        eventually(lambda: replica.tell("INFO").get("master_link_status") == "up", "the replica's first copy")
        own = replica.tell("CLUSTER", "MYID")
        eventually(lambda: all(own in n.tell("CLUSTER", "NODES") for n in self.nodes), "all to know the replica")

    def wait_until_up(self):
        eventually(lambda: all("cluster_state:ok" in n.tell("CLUSTER", "INFO") for n in self.nodes), "the cluster")

    def empty(self):
        for node in self.nodes:
            node.tell("FLUSHALL")

    def _introduce(self, newcomer):
        for node in self.nodes:
            if node is not newcomer:
                newcomer.tell("CLUSTER", "MEET", "127.0.0.1", node.port, node.bus_port)


@contextmanager
def cluster_node(folder, *config):
    port, bus_port = free_port(), free_port()
    own = (f"port {port}", f"cluster-port {bus_port}", "bind 127.0.0.1", "cluster-enabled yes")
    with redis_server(folder, *own, "repl-diskless-sync-delay 0", *config) as node:
        node.port, node.bus_port = port, bus_port
        yield node


@contextmanager
def redis_cluster(folder, *config):
    """Three primaries, each with these lines of redis.conf."""
    with ExitStack() as stack:
        cluster = Cluster([stack.enter_context(cluster_node(folder / f"node-{n}", *config)) for n in range(3)])
        cluster.form()
        yield cluster
