"""Running other programs, and the failure that ends a script with one plain message."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Failure(SystemExit):
    """The error that ends a script: Python prints its message, without a traceback, and exits with status 1."""


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Runs a program from the project's folder. Raises `Failure` if it is absent or fails."""
    _finished(command, env, stdout=None)


def output_of(*command: str | Path) -> str:
    """Like `run`, and returns what the program printed."""
    return _finished(command, env=None, stdout=subprocess.PIPE).strip()


def _finished(command: Sequence[str | Path], env: Mapping[str, str] | None, stdout: int | None) -> str:
    """What a program printed, once it has ended well. Its arguments may be secret, so no failure shows them."""
    try:
        result = subprocess.run(command, cwd=ROOT, env=env, stdout=stdout, text=True)
    except FileNotFoundError:
        raise Failure(f"{command[0]} is needed but is not installed.") from None
    if result.returncode:
        raise Failure(f"{result.stdout or ''}{Path(command[0]).name} failed with status {result.returncode}.")
    return result.stdout
