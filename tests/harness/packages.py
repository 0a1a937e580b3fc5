"""Packages that add rule systems, laid out as an installer would leave them."""

import os
import tomllib

from tests.examples.pages import code_in
from tests.harness.programs import ROOT


def install(site, package, entry_points, **modules):
    """Gives the PYTHONPATH with which a process finds it."""
    (info := site / f"{package.replace('-', '_')}-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    sections = (
        f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in each.items()) for group, each in entry_points.items()
    )
    (info / "entry_points.txt").write_text("".join(sections))
    for name, source in modules.items():
        (site / f"{name}.py").write_text(source)
    return f"{ROOT}{os.pathsep}{site}"


def install_pillows(site):
    """The system of `docs/adding-a-system.md`."""
    project = tomllib.loads(code_in("adding-a-system.md", "toml"))["project"]
    return install(site, project["name"], project["entry-points"], pillows=code_in("adding-a-system.md", "python"))
