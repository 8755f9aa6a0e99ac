"""Sets up what is needed, the first time, and then runs one task.

start.py [--library PATH] [FILE...]   open the app
start.py cran ARGUMENTS...            run the `cran` command
start.py set-up                       install all that the tasks below need, so that they can run side by side
start.py test [PYTEST ARGUMENTS...]   run the tests
start.py lint                         check style, types and layers
start.py build [--help]               build this system's packages into dist/
start.py check [--help]               try those packages, or this set-up, in a chroot or under Wine
"""

import subprocess
import sys
from pathlib import Path

# The pinned PySide6 sets the upper limit.
if not (3, 11) <= sys.version_info[:2] <= (3, 14):
    sys.exit("CRAN Desktop needs Python 3.11 to 3.14, and this is Python " + sys.version.split()[0] + ".")

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from installers.environment import PROGRAMS, PYTHON, TEST_FLAGS, prepare
from installers.shell import ROOT

LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def main(arguments: list[str]) -> int:
    """Prepares the environment for the task that the arguments name, runs it, and returns its exit status."""
    task, *rest = arguments or [""]
    if task in ("-h", "--help"):
        print(__doc__)
        return 0
    if task == "set-up":
        for extra in ("lint", "test", "build"):
            prepare(extra)
        return 0
    if task == "test":
        prepare("test")
        return subprocess.call([PYTHON, "-m", "pytest", *TEST_FLAGS, *rest], cwd=ROOT)
    if task == "lint":
        prepare("lint")
        statuses = [subprocess.call([PROGRAMS / name, *flags], cwd=ROOT) for name, *flags in LINTERS]
        return max(abs(status) for status in statuses)
    if task in ("build", "check"):
        prepare("build")
        return subprocess.call([PYTHON, "-m", f"installers.{task}", *rest], cwd=ROOT)
    prepare()
    if task == "cran":
        return subprocess.call([PROGRAMS / "cran", *rest])
    return subprocess.call([PROGRAMS / "cran-desktop", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
