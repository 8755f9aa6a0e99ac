"""The `cran-desktop` command: opens the window."""

import argparse
import gc
import os
from collections.abc import Sequence
from pathlib import Path

from cran_desktop import __version__


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the app until its window closes, and returns the exit status."""
    parser = argparse.ArgumentParser(prog="cran-desktop", description="Opens the CRAN Desktop window.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--library", type=Path, metavar="PATH", help="a library file other than your own")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a character or campaign to import"
    )
    arguments = parser.parse_args(argv)

    gc.disable()  # Nothing that is loaded at the start is garbage. See `garbage` for what follows.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # It would search every installed package for them.
    # Storage, with sqlmodel, comes before PySide, which reads the source of every module that is imported after it.
    import cran_desktop.storage.library  # noqa: F401
    from cran_desktop.app.launch import launch

    return launch(arguments.library, arguments.files)
