"""Running other programs, and the failure that ends a script with one plain message."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Failure(SystemExit):
    """Python prints the message, without a traceback, and exits with status 1."""


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    _finished(command, env, stdout=None)


def output_of(*command: str | Path) -> str:
    return _finished(command, env=None, stdout=subprocess.PIPE).strip()


def _finished(command: Sequence[str | Path], env: Mapping[str, str] | None, stdout: int | None) -> str:
    """Raises `Failure` if the program is absent or fails. Its arguments may be secret, so they are not shown."""
    try:
        result = subprocess.run(command, cwd=ROOT, env=env, stdout=stdout, text=True)
    except FileNotFoundError:
        raise Failure(f"{command[0]} is needed but is not installed.") from None
    if result.returncode:
        raise Failure(f"{result.stdout or ''}{Path(command[0]).name} failed with status {result.returncode}.")
    return result.stdout
