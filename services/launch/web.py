"""Serving the API over HTTP."""

import asyncio
import errno
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv4Network
from typing import TYPE_CHECKING

import psutil
import uvicorn

from services.runtime.settings import CannotStart

if TYPE_CHECKING:
    from fastapi import FastAPI

BACKLOG = 2048
EVERY_ADDRESS = ("0.0.0.0", "::")
HOME_NETWORKS = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"))


def listen(host: str, port: int) -> socket.socket:
    """Takes the port before anything else starts, so that a busy one is found at once."""
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            reason = "another program is using that port. Stop it, or choose another --port"
        elif code == errno.EACCES:
            reason = "only root may use that port. Choose another --port"
        else:
            reason = "that is not an address of this machine. Choose another --host"
        raise CannotStart(f"Cannot listen on {host}:{port}: {reason}.") from None


def url_of(listener: socket.socket) -> str:
    """Where a client on this machine finds it."""
    host, port = listener.getsockname()[:2]
    if host in EVERY_ADDRESS:
        host = "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_urls(listener: socket.socket) -> list[str]:
    """Where other devices find a listener on every address. A home network comes before a container's or a VPN's."""
    host, port = listener.getsockname()[:2]
    if host not in EVERY_ADDRESS:
        return []
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    entries = [entry for name, own in psutil.net_if_addrs().items() if name in up for entry in own]
    addresses = [IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET]
    addresses.sort(key=lambda address: [address not in network for network in HOME_NETWORKS])
    return [f"http://{address}:{port}" for address in addresses if not (address.is_loopback or address.is_link_local)]


async def serve_http(app: "FastAPI", listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serves until cancelled, then finishes the requests that are under way."""
    config = uvicorn.Config(
        app,
        lifespan="off",  # uvicorn would answer a failure to start with a traceback, and `sys.exit`.
        ws="none",
        log_config=None,
        access_log=False,  # A query string can hold a token.
        server_header=False,
        proxy_headers=False,  # Nothing here depends on the client's address.
        backlog=BACKLOG,
        timeout_keep_alive=75,  # Longer than a proxy's usual 60 s, so that it never reuses a closing connection.
        timeout_graceful_shutdown=5,
    )
    server = _Server(config, on_ready)
    async with app.router.lifespan_context(app):
        serving = asyncio.create_task(server.serve([listener]))
        try:
            await asyncio.shield(serving)
        except asyncio.CancelledError:
            server.should_exit = True
            if server.started:
                app.state.stopping.set()
            else:
                serving.cancel()
            await serving
            raise


class _Server(uvicorn.Server):
    """uvicorn has no option to leave signals alone, or to report that it is ready."""

    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self.on_ready = on_ready

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the caller, which has more to stop than this server."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()
