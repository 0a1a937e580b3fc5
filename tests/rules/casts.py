"""Each system's cast, for the tests that play them all."""

from importlib import import_module

from rules.registry import ENGINES

CASTS = {name: import_module(f"tests.rules.{name}.cast").CAST for name in ENGINES}
