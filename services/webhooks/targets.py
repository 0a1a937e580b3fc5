"""Where a webhook may go. Anyone with a GM's seat can give a URL, and must not reach the operator's network by it."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

NOT_PUBLIC = "is not a public address. Whoever runs Fracas can allow it with FRACAS_WEBHOOKS_ALLOW_PRIVATE."

_NAT64, _UNICAST = ip_network("64:ff9b::/96"), ip_network("2000::/3")
# Not the internet's, though some versions of Python call them global. The first is Azure's host agent.
_ALSO_CLOSED = tuple(map(ip_network, ("168.63.129.16/32", "192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if inner := _carried(address):
            return is_public(inner)
        if address not in _UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in closed for closed in _ALSO_CLOSED)


def check_url(text: str, *, allow_private: bool) -> None:
    """Raises `ValueError` for what is plainly wrong, without quoting it. A name is looked up only at each delivery."""
    try:
        url = httpx.URL(text)
        host = url.raw_host.decode().rstrip(".")
        sound = url.scheme in ("http", "https") and url.host and (url.port is None or 0 < url.port < 2**16)
    except (httpx.InvalidURL, ValueError):
        sound = False
    if not sound or any(character.isspace() for character in text):
        raise ValueError("Give a whole address without spaces, such as https://bot.example/fracas.")
    address = _literal(host)
    if not allow_private and (host.rpartition(".")[2] == "localhost" or (address and not is_public(address))):
        raise ValueError(f"Its host {NOT_PUBLIC}")


def origin(text: str) -> str:
    """The part of a URL that may be shown. The rest often holds a secret."""
    url = httpx.URL(text)
    return f"{url.scheme}://{url.netloc.decode()}"


def _carried(address: IPv6Address) -> IPv4Address | None:
    """The IPv4 address that an IPv6 one stands for."""
    return IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):  # Old spellings, such as 127.1 and 0x7f000001.
        return IPv4Address(socket.inet_aton(host))
    return None
