"""A stand-in for Foundry's server. It installs a module from its manifest, and passes each write to every browser."""

import io
import json
import mimetypes
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Condition
from urllib.parse import parse_qs, urlsplit

import httpx

STAND_IN = Path(__file__).with_name("stand-in")


def installed(manifest_url):
    """The module's files, fetched as Foundry's server does: with no token, by absolute addresses."""
    manifest = httpx.get(manifest_url, trust_env=False).raise_for_status().json()
    archive = zipfile.ZipFile(io.BytesIO(httpx.get(manifest["download"], trust_env=False).raise_for_status().content))
    assert json.loads(archive.read("module.json")) == manifest
    return {name: archive.read(name) for name in archive.namelist()}


class World(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.module, self.writes, self.changed = {}, [], Condition()
        self.system, self.refuses = "", lambda write: False

    def reset(self, system):
        self.system, self.writes, self.refuses = system, [], lambda write: False

    def write(self, write):
        with self.changed:
            self.writes.append(write)
            self.changed.notify_all()

    def create(self, type, id, parent=None, /, **fields):
        self.write({"verb": "create", "type": type, "parent": parent, "changes": [{"_id": id, **fields}]})

    def update(self, type, id, **fields):
        self.write({"verb": "update", "type": type, "changes": [{"_id": id, **fields}]})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        world, url = self.server, urlsplit(self.path)
        if url.path == "/writes":
            after = int(parse_qs(url.query)["after"][0])
            with world.changed:
                world.changed.wait_for(lambda: len(world.writes) > after, timeout=10)
            body = json.dumps(world.writes[after:]).encode()
        elif url.path == "/world":
            body = json.dumps({"system": world.system, "manifest": json.loads(world.module["module.json"])}).encode()
        elif url.path.startswith("/module/"):
            body = world.module[url.path.removeprefix("/module/")]
        else:
            body = (STAND_IN / url.path[1:]).read_bytes()
        self.answer(200, body, mimetypes.guess_type(url.path)[0])

    def do_POST(self):
        write = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.refuses(write):
            return self.answer(503)
        self.server.write(write)
        return self.answer(200)

    def answer(self, status, body=b"", kind=None):
        with suppress(ConnectionError):  # The page has gone.
            self.send_response(status)
            self.send_header("Content-Type", kind or "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
