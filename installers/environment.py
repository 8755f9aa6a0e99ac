"""The clone's own Python environment, .venv, filled once for each purpose."""

import hashlib
import importlib.util
import subprocess
import sys
from pathlib import Path

from installers import system_packages
from installers.shell import ROOT, Failure, run

VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
LOCK = ROOT / "installers" / "constraints.txt"
PYPROJECT = ROOT / "pyproject.toml"
TEST_FLAGS = ("--numprocesses=auto", "--maxprocesses=8")


def prepare(extra: str | None = None) -> None:
    """Installs the app and one of pyproject.toml's extras. Once that is done, it needs no network."""
    if not _runs("-c", "import pip"):
        _create()
    stamp = VENV / f"ready-for-{extra or 'app'}"
    if _is_current(stamp):
        return
    if sys.platform == "linux":
        system_packages.provide_for_qt()
        if extra == "test":
            system_packages.provide_fonts()
    print(
        f"Installing Python packages into {VENV}. This happens once and needs the network.", file=sys.stderr
    )
    _install(f".[{extra}]" if extra else ".")
    for finished in {stamp, VENV / "ready-for-app"}:
        finished.write_text(_fingerprint())


def _install(project: str) -> None:
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        run(PYTHON, *pip, "--constraint", LOCK, "--editable", project)
    except Failure:
        raise Failure(
            "The packages could not be installed; pip's messages are above. Is the network up?"
        ) from None


def _create() -> None:
    # Debian and Ubuntu ship Python without the part that puts pip into an environment.
    if importlib.util.find_spec("ensurepip") is None:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        system_packages.require({"Python's venv and ensurepip modules": f"python{version}-venv"})
    run(sys.executable, "-m", "venv", "--clear", VENV)


def _runs(*arguments: str) -> bool:
    """Whether the environment's Python runs with these arguments.

    It does not if it was left half made, or if the system's Python has since been upgraded.
    """
    return PYTHON.exists() and subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0


def _is_current(stamp: Path) -> bool:
    return stamp.exists() and stamp.read_text() == _fingerprint()


def _fingerprint() -> str:
    """A hash of all that decides what is installed."""
    # The environment's launchers hold the clone's path, so a moved clone is installed again.
    return hashlib.sha256(bytes(ROOT) + LOCK.read_bytes() + PYPROJECT.read_bytes()).hexdigest()
