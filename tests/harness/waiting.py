"""Waiting for other processes."""

import socket
import time


def eventually(check, what="the condition", patience=60):
    """The first truthy answer of `check()`. The patience only stops a hang: it is no measure of speed."""
    deadline = time.monotonic() + patience
    while not (answer := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return answer


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
