"""Where a webhook may go. The resolver and the transport are both fakes, so no packet leaves this process."""

import socket

import httpx
import pytest

from rules.refusals import Malformed
from services.webhooks import sender
from services.webhooks.sender import Sender
from services.webhooks.targets import check_url, origin

PUBLIC, PUBLIC_6 = "93.184.216.34", "2606:2800:220:1::1"
CLOSED_4 = [
    *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1"),
    *("192.0.0.192", "192.0.2.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255", "168.63.129.16"),
]
CLOSED_6 = [
    *(
        "::",
        "::1",
        "fe80::1",
        "fe80::1%eth0",
        "fec0::1",
        "fc00::1",
        "fd00:ec2::254",
        "ff02::1",
        "ff0e::1",
        "::10.0.0.1",
    ),
    *("::ffff:0:10.0.0.1", "64:ff9b:1::1", "2001::1", "2001:db8::1", "3fff::1", "100::1"),
]


def wrapped(ipv4):
    """The IPv4-mapped, NAT64 and 6to4 forms."""
    digits = socket.inet_aton(ipv4).hex()
    return [f"::ffff:{ipv4}", f"64:ff9b::{ipv4}", f"2002:{digits[:4]}:{digits[4:]}::1"]


class Body(httpx.AsyncByteStream):
    """It never ends."""

    read = 0

    async def __aiter__(self):
        while True:
            self.read += 1000
            yield b"x" * 1000


class FakeNetwork(httpx.AsyncBaseTransport):
    def __init__(self):
        self.addresses, self.requests, self.down = [PUBLIC], [], set()
        self.status, self.headers, self.body = 200, {}, Body()

    async def resolve(self, host):
        if not self.addresses:
            raise socket.gaierror(host)
        return self.addresses

    async def handle_async_request(self, request):
        self.requests.append(request)
        if request.url.host in self.down:
            raise httpx.ConnectError(str(request.url))
        return httpx.Response(self.status, headers=self.headers, stream=self.body)


@pytest.fixture(autouse=True)
def network(monkeypatch):
    fake = FakeNetwork()
    monkeypatch.setattr(sender, "network", lambda: (fake.resolve, fake))
    return fake


async def post(url="https://bot.example:8443/hook/s3cret?a=1", allow_private=False):
    return await Sender(httpx.URL(url), allow_private=allow_private).post(b"{}", {})


@pytest.mark.parametrize("address", [*CLOSED_4, *CLOSED_6, *(form for each in CLOSED_4 for form in wrapped(each))])
async def test_a_name_that_leads_to_a_closed_address_is_refused(network, address):
    network.addresses = [address]
    assert "not a public address" in (await post()).error
    assert not network.requests


@pytest.mark.parametrize("address", [PUBLIC, PUBLIC_6, *wrapped(PUBLIC)])
async def test_the_checked_address_is_connected_to_under_the_hosts_name(network, address):
    network.addresses = [address]
    assert (await post()).error is None
    (request,) = network.requests
    assert (request.url.host, request.url.port, request.url.raw_path) == (address, 8443, b"/hook/s3cret?a=1")
    assert (request.headers["host"], request.extensions["sni_hostname"]) == ("bot.example:8443", "bot.example")


async def test_one_closed_address_among_public_ones_is_enough(network):
    network.addresses = [PUBLIC, "10.0.0.1"]
    assert (await post()).error
    assert not network.requests


async def test_the_name_is_checked_again_at_each_delivery(network):
    one = Sender(httpx.URL("https://bot.example/"), allow_private=False)
    assert (await one.post(b"{}", {})).error is None
    network.addresses = ["10.0.0.1"]
    assert (await one.post(b"{}", {})).error
    assert len(network.requests) == 1


async def test_the_operator_may_allow_private_addresses(network):
    network.addresses = ["10.0.0.1"]
    assert (await post(allow_private=True)).error is None


async def test_the_next_address_is_tried_when_one_is_down(network):
    network.addresses, network.down = [PUBLIC_6, PUBLIC], {PUBLIC_6}
    assert (await post()).status == 200


async def test_a_redirect_is_a_failure_and_is_not_followed(network):
    network.status, network.headers = 307, {"Location": "http://10.0.0.1/"}
    assert "Redirects are not followed" in (await post()).error
    assert len(network.requests) == 1


async def test_an_endless_answer_is_cut_off_and_still_counts(network):
    assert (await post()).error is None
    assert network.body.read <= sender.BODY_BYTES + 1000


async def test_errors_are_told_without_the_url(network):
    network.down = {PUBLIC}
    assert (await post()).error == "No connection could be made."
    network.addresses = []
    assert (await post()).error == "The host's name could not be looked up."


async def test_a_password_in_the_url_is_sent_as_basic_authentication(network):
    await post("https://bot:p%40ss@bot.example/")
    assert network.requests[0].headers["authorization"] == "Basic Ym90OnBAc3M="
    assert origin("https://bot:p%40ss@bot.example/s3cret?token=1") == "https://bot.example"


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "[::1]", "[::ffff:10.0.0.1]", "LOCALHOST.", "a.localhost"],
)
def test_a_url_that_is_plainly_private_is_refused_at_once(host):
    with pytest.raises(ValueError, match="FRACAS_WEBHOOKS_ALLOW_PRIVATE"):
        check_url(f"http://{host}/", allow_private=False)
    check_url(f"http://{host}/", allow_private=True)


@pytest.mark.parametrize(
    "url",
    [
        *("", "bot.example/hook", "ftp://bot.example", "file:///etc/hosts", "http://", "http://[::1", "http://xn--/"),
        *("http://bot.example:0", "http://bot.example:99999", "http://bot.example:x", "http://bot.example/a\r\nb: c"),
    ],
)
def test_what_is_not_a_web_address_is_refused(url):
    with pytest.raises(ValueError, match="whole address"):
        check_url(url, allow_private=True)


async def test_the_setting_rules_both_creation_and_delivery(bench, network):
    bench.core.settings.webhooks_allow_private = False
    id = await bench.fight()
    with pytest.raises(Malformed, match="not a public address"):
        await bench.hook(id, "http://10.0.0.1/")
    outbox, network.addresses = await bench.hook(id, "https://bot.example/", after=0), ["10.0.0.1"]
    await bench.work(id)
    assert "not a public address" in (await outbox.attempts())[0].error
    assert not network.requests
