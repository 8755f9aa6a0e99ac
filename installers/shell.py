"""Running other programs, and the failure that ends a script with one plain message."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Failure(SystemExit):
    """Python prints the message, without a traceback, and exits with status 1."""


def run(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> None:
    """Raises `Failure` if the program is absent or fails. Its arguments may be secret, so they are not shown."""
    try:
        status = subprocess.run(command, cwd=cwd, env=env).returncode
    except FileNotFoundError:
        raise Failure(f"{command[0]} is needed but is not installed.") from None
    if status:
        raise Failure(f"{Path(command[0]).name} failed with status {status}; its own messages are above.")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
