"""The least of an HTTP client, so that the load takes little of the CPU that it measures."""

import asyncio
import itertools
from typing import Any, Self

import orjson

from benchmarks.rig import TOKEN

_keys = itertools.count()


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, token: str) -> None:
        self.reader, self._writer, self.token = reader, writer, token

    @classmethod
    async def open(cls, port: int, token: str = TOKEN) -> Self:
        for _ in range(300):
            try:
                return cls(*await asyncio.open_connection("127.0.0.1", port), token)
            except ConnectionRefusedError:
                await asyncio.sleep(0.1)
        raise ConnectionRefusedError(port)

    async def get(self, path: str) -> Any:
        return await self._body(await self.send("GET", path))

    async def post(self, path: str, body: object) -> Any:
        return await self._body(await self.send("POST", path, orjson.dumps(body)))

    async def send(self, method: str, path: str, body: bytes = b"") -> bytes:
        """Gives the head of the answer. Each request has an idempotency key, as an integrator's would."""
        headers = f"Host: fracas\r\nAuthorization: Bearer {self.token}\r\nIdempotency-Key: {next(_keys)}\r\n"
        headers += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n".encode() + body)
        return await self.reader.readuntil(b"\r\n\r\n")

    async def _body(self, head: bytes) -> Any:
        body = await self.reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(body.decode())
        return orjson.loads(body)

    def close(self) -> None:
        self._writer.close()
