"""Each system's cast, for the tests that play them all."""

from importlib import import_module

from rules.registry import ENGINES
from tests.rules.extras_cast import with_extras

CASTS = {name: import_module(f"tests.rules.{name}.cast").CAST for name in ENGINES}
EXTRA_CASTS = {name: with_extras(name, cast) for name, cast in CASTS.items()}
