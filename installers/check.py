"""Tries the packages in dist/ as a user would, on a machine made for the purpose. Linux only."""

import argparse
import sys

from installers.linux import check as linux
from installers.windows import check as windows


def main() -> None:
    parser = argparse.ArgumentParser(prog="start.py check", description=__doc__)
    parser.add_argument(
        "what",
        choices=["linux", "windows", "wine-tests"],
        help="the .deb and .tar.gz in a chroot; the setup .exe and .zip under Wine; or the tests under Wine",
    )
    parser.add_argument("pytest_arguments", nargs=argparse.REMAINDER, help="for wine-tests")
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("these checks run only on Linux")
    if options.what == "wine-tests":
        windows.run_tests(options.pytest_arguments)
    else:
        {"linux": linux.check, "windows": windows.check}[options.what]()
    print("All passed.")


if __name__ == "__main__":
    main()
