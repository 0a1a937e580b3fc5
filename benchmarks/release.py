"""The CPU time of simulating a plain fight, beside the last release's. It needs the project's git history."""

import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.rig import Result
from rules.registry import ENGINES

RELEASE = "1adeba3"
FIGHTS, PAIRS, MOST = 10, 31, 1.1
ROOT = Path(__file__).parents[1]

_PLAYER = f"""
import os, sys, time
import rules
from benchmarks.mirrors import mirror, played
assert rules.__file__.startswith(os.getcwd()), rules.__file__
for name in sys.stdin:
    scenario, began = mirror(name.strip()), time.process_time()
    actions = played(scenario, {FIGHTS}).actions
    print(time.process_time() - began, actions, flush=True)
"""


async def measure() -> list[Result]:
    return _compared()


def _compared() -> list[Result]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "x"], cwd=folder, check=True, input=archive)
        then, now = (stack.enter_context(_player(Path(tree))) for tree in (folder, ROOT))
        return [_ratio(name, then, now) for name in ENGINES]


def _player(tree: Path) -> subprocess.Popen[str]:
    command = [sys.executable, "-c", _PLAYER]
    return subprocess.Popen(command, cwd=tree, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _ratio(name: str, then: subprocess.Popen[str], now: subprocess.Popen[str]) -> Result:
    """The two take short turns, so that a change in the machine's speed meets both."""
    ratios = []
    for _ in range(PAIRS):
        (old_seconds, old_actions), (seconds, actions) = _play(then, name), _play(now, name)
        assert actions == old_actions, f"The same fights took {actions} actions, and {old_actions} in the release."
        ratios.append(seconds / old_seconds)
    ratio = median(ratios)
    return Result(f"simulating, {name}", f"{ratio:.2f} times the release's time", f"<= {MOST}", ratio <= MOST)


def _play(player: subprocess.Popen[str], name: str) -> tuple[float, int]:
    assert player.stdin and player.stdout
    print(name, file=player.stdin, flush=True)
    seconds, actions = player.stdout.readline().split()
    return float(seconds), int(actions)
