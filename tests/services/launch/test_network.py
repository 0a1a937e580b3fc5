"""Where phones find a service that listens on every address."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from pydantic import SecretStr

from services.launch.greeting import greet
from services.launch.web import network_urls
from services.runtime.settings import Settings

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "tun0": "10.8.0.2",
    "unplugged": "192.168.0.9",
    "unconfigured": "169.254.3.4",
    "wlan0": "192.168.1.20",
}


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    hardware = SimpleNamespace(family=psutil.AF_LINK, address="00:00:5e:00:53:01")
    own = {name: [hardware, SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in INTERFACES.items()}
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: own)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


@pytest.mark.parametrize(
    ("host", "public_url", "printed"),
    [
        ("0.0.0.0", None, ["http://192.168.1.20:8420 or http://10.8.0.2:8420 or http://172.17.0.1:8420"]),
        ("0.0.0.0", "https://Table.example/", ["https://table.example"]),
        ("127.0.0.1", None, []),
    ],
)
def test_serve_prints_its_addresses_with_the_home_networks_first(capsys, host, public_url, printed):
    network = network_urls(SimpleNamespace(getsockname=lambda: (host, 8420)))
    greet(Settings(public_url=public_url), "http://127.0.0.1:8420", network, SecretStr("unused"))
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(maxsplit=1)[1] for line in lines if line.startswith("  Network")] == printed
