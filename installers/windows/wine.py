"""A Windows Python under Wine, with which Linux builds and checks the Windows packages."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from installers import system_packages
from installers.environment import LOCK
from installers.product import CACHE
from installers.shell import ROOT, Failure, output_of, run
from installers.virtual_screen import virtual_screen

# Python 3.12 crashes under Debian 12's Wine 8.
_PYTHON_VERSION = "3.11"
_PYTHON = CACHE / "windows-python"
_PACKAGES = _PYTHON / "Lib" / "site-packages"
_ICU = CACHE / "windows-icu"
_LINKER = "x86_64-w64-mingw32-ld"
_LONGEST_RUN_SECONDS = 1800


class Wine:
    """One prefix, which is Wine's word for a Windows machine."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.drive = prefix / "drive_c"
        self._environment = os.environ | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            # No offer to download Mono, no entries in the host's menus, and no debugger to hang in after a crash.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d",
        }

    def attempt(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        """Runs a Windows program, and returns how it ended, well or not."""
        # Always through a pipe: with a file as its output, Python fails under Wine.
        return subprocess.run(
            ["wine", *map(str, command)],
            cwd=ROOT,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_LONGEST_RUN_SECONDS,
        )

    def run(self, *command: str | Path) -> str:
        """Runs a Windows program and returns what it printed, or raises `Failure` with that."""
        result = self.attempt(*command)
        if result.returncode:
            raise Failure(f"{result.stdout}\n{Path(command[0]).name} failed with status {result.returncode}.")
        return result.stdout

    def python(self, *arguments: str | Path) -> None:
        """Runs the Windows Python, showing its output as it comes."""
        path = f"Z:{_PYTHON};Z:{_PYTHON}/Library/bin"
        # `cat` makes the pipe, and shows a long run's progress as it comes.
        piped = ["bash", "-o", "pipefail", "-c", 'wine "$@" </dev/null 2>&1 | cat', "wine"]
        run(*piped, _PYTHON / "python.exe", *arguments, env=self._environment | {"WINEPATH": path})

    def double_click(self, file: Path) -> None:
        """Opens a file with whatever program its type is registered to."""
        # Windows merges the user's file types with the machine's; Wine 8 reads only the machine's.
        self.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
        null = subprocess.DEVNULL
        command = ["timeout", "120", "wine", "start", "/unix", str(file)]
        if subprocess.call(command, env=self._environment, stdin=null, stdout=null, stderr=null):
            raise Failure(f"Nothing opens {file.name}.")

    @contextmanager
    def opened(self, file: Path) -> Iterator[None]:
        """Double-clicks a file. Whatever that started ends with the block."""
        try:
            self.double_click(file)
            yield
        finally:
            self.shut_down()

    def wait_until_idle(self) -> None:
        run("wineserver", "--wait", env=self._environment)

    def shut_down(self) -> None:
        """Ends every program in this prefix."""
        # It reports failure when nothing was running.
        subprocess.run(["wineserver", "--kill"], env=self._environment)
        self.wait_until_idle()


@contextmanager
def new_machine() -> Iterator[Wine]:
    """A freshly made Windows 10, with no Python on its path, on a virtual screen."""
    system_packages.provide_programs(
        {"wine": "wine", "wineserver": "wine64", _LINKER: "binutils-mingw-w64-x86-64", "objdump": "binutils"}
    )
    _provide_python()
    with virtual_screen(), TemporaryDirectory(prefix="wine-", dir=CACHE) as prefix:
        wine = Wine(Path(prefix))
        try:
            wine.run("wineboot", "--init")
            wine.run("winecfg", "-v", "win10")
            _add_what_wine_lacks(wine.drive / "windows" / "system32")
            yield wine
        finally:
            wine.shut_down()


def windows_pins() -> list[str]:
    """The pinned requirements that apply on Windows.

    pip judges markers by the system that it runs on, so they are judged here.
    """
    windows = {"sys_platform": "win32", "python_full_version": f"{_PYTHON_VERSION}.0"}
    pins = [Requirement(line) for line in LOCK.read_text().splitlines() if not line.startswith("#")]
    return [
        f"{pin.name}{pin.specifier}" for pin in pins if pin.marker is None or pin.marker.evaluate(windows)
    ]


def _provide_python() -> None:
    """Installs a Windows Python with the pinned packages, unless it is already there."""
    stamp = _PYTHON / "pins.txt"
    pins = windows_pins()
    if stamp.exists() and stamp.read_text().split() == pins:
        return
    print(f"Installing a Windows Python into {CACHE}.", flush=True)
    for folder, package in {_PYTHON: f"python={_PYTHON_VERSION}", _ICU: "icu"}.items():
        shutil.rmtree(folder, ignore_errors=True)
        run("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "--platform", "win-64", package)
    wheels = ["--platform", "win_amd64", "--python-version", _PYTHON_VERSION, "--only-binary=:all:"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--upgrade"]
    run(*pip, *wheels, "--target", _PACKAGES, *pins)
    stamp.write_text("\n".join(pins))


def _add_what_wine_lacks(system: Path) -> None:
    """Adds two libraries that Windows 10 has and Wine 8 does not. They go in the prefix, never in the bundle."""
    _write_forwarder(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
    icu = next(_ICU.glob("Library/bin/icuuc[0-9]*.dll"))
    release = icu.stem.removeprefix("icuuc")
    for library in (icu, icu.with_stem(f"icudt{release}")):
        shutil.copy(library, system)
    used = re.findall(r"\bucnv_\w+", output_of("objdump", "-p", _PACKAGES / "PySide6" / "Qt6Core.dll"), re.I)
    _write_forwarder(system / "icuuc.dll", {name: f"{icu.stem}.{name}_{release}" for name in used})


def _write_forwarder(library: Path, targets: dict[str, str]) -> None:
    """Writes a DLL that has no code, and passes each call on to its target in another."""
    definition = library.with_suffix(".def")
    exports = "".join(f"{name} = {target}\n" for name, target in targets.items())
    definition.write_text(f"LIBRARY {library.name}\nEXPORTS\n{exports}")
    run(_LINKER, "--shared", "-e", "0", "-o", library, definition)
