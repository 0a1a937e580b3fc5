"""A web site, and a service on another origin that lets its pages in."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.harness.api import Api
from tests.harness.programs import ROOT
from tests.harness.service import serving


@pytest.fixture(scope="package")
def site():
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT / "examples" / "browser")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="package")
def host(tmp_path_factory, site):
    """A test may stop it, if it starts it again."""
    with serving(tmp_path_factory.mktemp("host"), FRACAS_CORS_ORIGINS=site) as service:
        yield service


@pytest.fixture
def gm(host):
    with host.client() as http:
        yield Api(http, host.token)
