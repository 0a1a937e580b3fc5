"""`python -m benchmarks [NAME...]`. Exits with 1 if a target is missed."""

import sys
from importlib import import_module

import uvloop

NAMES = (
    "actions",
    "replicas",
    "fairness",
    "replay",
    "length",
    "corrections",
    "delivery",
    "memory",
    "simulation",
    "console",
    "release",
)


def main(names: list[str]) -> int:
    if strays := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(strays)!r}: choose from {', '.join(NAMES)}.")
    missed = False
    print("| measure | result | target | met |\n|---|---|---|---|")
    for name in names or NAMES:
        for measure, figures, target, met in uvloop.run(import_module(f"benchmarks.{name}").measure()):
            print(f"| {measure} | {figures} | {target} | {'' if met is None else 'yes' if met else 'no'} |", flush=True)
            missed |= met is False
    return int(missed)


sys.exit(main(sys.argv[1:]))
