"""The fights in `examples/fights`, which a wheel carries inside this package."""

from functools import cache
from pathlib import Path

import orjson

from events.model import Json

_PACKAGED = Path(__file__).parents[1] / "examples"
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "examples" / "fights"


@cache
def example_fights() -> dict[str, Json]:
    """Each has an `encounter` to create, a `script` of actions, and a `what_if` to fork."""
    return {path.stem: orjson.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}
