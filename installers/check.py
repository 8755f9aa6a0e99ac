"""Tries the app as a user would, on a machine made for the purpose. Linux only.

linux        dist/'s .deb and .tar.gz, in a minimal Debian with no Python
source       start.py, its tests and a wheel, in a minimal Debian with only Python
windows      dist/'s setup .exe and .zip, under Wine
wine-tests   the tests, under Wine
"""

import argparse
import sys
from pathlib import Path

from installers.linux import check as linux
from installers.linux import source_check
from installers.windows import check as windows

_OF_PACKAGES = {"linux": linux.check, "windows": windows.check}
_WITH_TESTS = {"source": source_check.check, "wine-tests": windows.run_tests}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="start.py check", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--over", type=Path, metavar="PACKAGE", help="an earlier release's .deb or setup .exe, to use first"
    )
    parser.add_argument("what", choices=[*_OF_PACKAGES, *_WITH_TESTS])
    parser.add_argument("pytest_arguments", nargs=argparse.REMAINDER, help="for source and wine-tests")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("these checks run only on Linux")
    if options.what in _WITH_TESTS:
        _WITH_TESTS[options.what](options.pytest_arguments)
    elif options.pytest_arguments:
        parser.error(f"{options.what} takes no arguments")
    else:
        _OF_PACKAGES[options.what](options.over)
    print("All passed.")


if __name__ == "__main__":
    main()
