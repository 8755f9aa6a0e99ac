"""The `cran-desktop` command: opens the window."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from cran_desktop import __version__


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="cran-desktop", description="Opens the CRAN Desktop window.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--library", type=Path, metavar="PATH", help="a library file other than your own")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a character or campaign to import"
    )
    arguments = parser.parse_args(argv)

    from cran_desktop.app.launch import launch

    return launch(arguments.library, arguments.files)
