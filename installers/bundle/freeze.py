"""Running PyInstaller on the spec."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from installers.bundle.icons import write_icons
from installers.product import BUILD, SLUG
from installers.shell import ROOT, run

SPEC = ROOT / "installers" / f"{SLUG}.spec"
_THIS_PYTHON = partial(run, sys.executable)


def freeze(system: str, python: Callable[..., object] = _THIS_PYTHON) -> Path:
    """Freezes the app with the given Python, which decides the system, and returns the bundle's folder."""
    print(f"Freezing the app for {system}.", flush=True)
    write_icons(BUILD)
    folder = BUILD / system
    places = ["--distpath", folder, "--workpath", folder / "work"]
    python("-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=ERROR", *places, SPEC)
    return folder / SLUG
