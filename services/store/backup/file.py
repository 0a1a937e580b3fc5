"""The backup file: gzipped JSON Lines. A header, the keys in pieces, then the SHA-256 of all that came before."""

import base64
import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import IO, Annotated, Literal, Self

import orjson
from pydantic import BaseModel, Field, PlainSerializer, PlainValidator, ValidationError, model_validator

from events.record import FORMAT

VERSION = 1
_OPENING = b'{"fracas_backup":'
_CLOSING = b'{"sha256":'

Kind = Literal["string", "hash", "list", "set", "zset", "stream"]
_WIDTH = {"string": 1, "hash": 2, "list": 1, "set": 1, "zset": 2}
_Lines = gzip.GzipFile | IO[bytes]


class BadBackup(Exception):
    """The message finishes a sentence that begins with the file's name."""


def _to_json(data: bytes) -> str | dict[str, str]:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode()}


def _from_json(given: object) -> bytes:
    match given:
        case str():
            return given.encode()
        case bytes():
            return given
        case {"base64": str(text)}:
            return base64.b64decode(text, validate=True)
    raise ValueError("it is neither text nor base64")


Bytes = Annotated[bytes, PlainValidator(_from_json), PlainSerializer(_to_json)]


class StoreLayout(BaseModel):
    format: int
    partitions: int = Field(ge=1, le=256)


class Header(BaseModel):
    fracas_backup: int
    made_at: str
    layout: StoreLayout


class Piece(BaseModel):
    """Some of what one key holds."""

    key: str = Field(pattern="^fracas:")
    type: Kind
    offset: int = Field(default=0, ge=0)
    """How many rows of this key came before."""
    expires_ms: int | None = None
    rows: Sequence[Sequence[Bytes]]
    """A value or member; a field and its value; a member and its score; or an entry's id, fields and values."""

    @model_validator(mode="after")
    def _rows_fit_the_type(self) -> Self:
        for width in set(map(len, self.rows)):
            if not (width >= 3 and width % 2 if self.type == "stream" else width == _WIDTH[self.type]):
                raise ValueError(f"a {self.type} has no row of {width}")
        return self

    def line(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True).encode() + b"\n"


class Trailer(BaseModel):
    sha256: str
    encounters: int


class Writer:
    def __init__(self, out: IO[bytes], made_at: str, layout: StoreLayout) -> None:
        self._gzip = gzip.GzipFile("", "wb", compresslevel=3, fileobj=out)
        self._hash = hashlib.sha256()
        self.add([Header(fracas_backup=VERSION, made_at=made_at, layout=layout).model_dump_json().encode() + b"\n"])

    def add(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            self._hash.update(line)
            self._gzip.write(line)

    def finish(self, encounters: int) -> None:
        self.add([Trailer(sha256=self._hash.hexdigest(), encounters=encounters).model_dump_json().encode() + b"\n"])

    def close(self) -> None:
        self._gzip.close()


class Backup:
    """A file that has been checked from end to end. Raises `BadBackup` if it cannot be restored."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        with self._opened() as lines:
            first = lines.readline(4096)
            self.header = _header(first)
            self.trailer = _checked_to_the_end(first, lines)

    def pieces(self) -> Iterator[Piece]:
        with self._opened() as lines:
            lines.readline()
            yield from (Piece.model_validate_json(line) for line in lines if not line.startswith(_CLOSING))

    @contextmanager
    def _opened(self) -> Iterator[_Lines]:
        self._file.seek(0)
        zipped = self._file.read(2) == b"\x1f\x8b"  # A download may have unzipped it.
        self._file.seek(0)
        try:
            with gzip.GzipFile(mode="rb", fileobj=self._file) if zipped else nullcontext(self._file) as lines:
                yield lines
        except EOFError:
            raise BadBackup("has been cut short.") from None
        except (gzip.BadGzipFile, zlib.error, orjson.JSONDecodeError, ValidationError):
            raise BadBackup("is damaged.") from None  # The error may quote a secret.


def _header(line: bytes) -> Header:
    if not line.startswith(_OPENING):
        raise BadBackup("is not a Fracas backup. `fracas backup` makes those; an export is for `fracas import`.")
    if orjson.loads(line)["fracas_backup"] != VERSION or Header.model_validate_json(line).layout.format > FORMAT:
        raise BadBackup("was made by a later Fracas. Upgrade to restore it.")
    return Header.model_validate_json(line)


def _checked_to_the_end(first: bytes, lines: _Lines) -> Trailer:
    hash = hashlib.sha256(first)
    for line in lines:
        if line.startswith(_CLOSING):
            trailer = Trailer.model_validate_json(line)
            if lines.read(1) or trailer.sha256 != hash.hexdigest():
                raise BadBackup("is damaged: it does not match its checksum.")
            return trailer
        Piece.model_validate_json(line)
        hash.update(line)
    raise BadBackup("has been cut short.")
