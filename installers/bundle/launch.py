"""The script behind both frozen programs, which differ in their name and in having a console."""

import multiprocessing
import os
import sys
from pathlib import Path


def main() -> int:
    """Runs the `cran` command or opens the window, by the name that this program has."""
    # A simulation's worker is this same program, started again: it does its work and exits here.
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        # Otherwise a PDF viewer or file manager opened from the app would load our Qt instead of its own.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    if Path(sys.executable).stem.lower() == "cran":
        from cran_desktop.cli.main import main as run_command

        return run_command()
    from cran_desktop.app.main import main as open_window

    return open_window()


if __name__ == "__main__":
    sys.exit(main())
