"""How the commands print results and errors."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from cran_desktop.rules.core.errors import Refusal

FAILED = 1


def complain(message: object) -> int:
    """Prints an error, and returns the exit status that goes with it."""
    print(f"cran: {message}", file=sys.stderr)
    return FAILED


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False))


def for_each_file(paths: Iterable[Path], handle: Callable[[Path], None]) -> int:
    """Handles each file, and returns the exit status. One that is refused does not stop the others."""
    status = 0
    for path in paths:
        try:
            handle(path)
        except Refusal as refusal:
            status = complain(refusal)
    return status
