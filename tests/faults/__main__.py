"""`python -m tests.faults --faults 300 --actions 50000 --seed 1`. It exits with 1 if the audit finds anything."""

import argparse
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.faults.stores import STORES
from tests.faults.trial import Plan, run
from tests.faults.unguarded import GUARDS

SHOWN = 3


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Plays under faults, then audits.")
    parser.add_argument("--faults", type=int, default=48)
    parser.add_argument("--actions", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--long-pauses", type=float, default=0.15, help="the share that outlast every timeout")
    parser.add_argument("--patience", type=float, default=120, help="seconds that recovery may take")
    parser.add_argument("--without", nargs="+", choices=GUARDS, default=(), help="guards to take out")
    parser.add_argument("--redis", choices=STORES, default="alone", help="the last two have replicas, and fail over")
    parser.add_argument("--replicas", type=int, default=0, help="FRACAS_REPLICAS")
    parser.add_argument("--only", default="", help="deal only the faults whose names begin so, such as 'fail over'")
    folder, began = Path(tempfile.mkdtemp(prefix="fracas-faults-")), time.monotonic()
    plan = Plan(**vars(parser.parse_args()))
    print(f"Redis's files and the logs are in {folder}, which is deleted if all is well.", flush=True)
    report = run(plan, folder)
    figures = {"seconds": round(time.monotonic() - began), "faults": report.faults.total()}
    for name, count in (figures | dict(sorted(report.faults.items())) | report.counts).items():
        print(f"{count:>9,}  {name}")
    for kind, count in Counter(kind for kind, _ in report.findings).items():
        print(f"\n{kind}: {count}", *[text[:700] for of, text in report.findings if of == kind][:SHOWN], sep="\n  ")
    if report.findings:
        sys.exit(1)
    shutil.rmtree(folder)
    print("The audit found nothing.")


if __name__ == "__main__":
    main()
