"""The `cran` command.

Each subcommand is a module of this package with `add_arguments(parser)` and `run(arguments) -> int`.
Only the one asked for is imported, so that no command pays for the libraries of another.
"""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cran_desktop import __version__
from cran_desktop.cli.reporting import FAILED, complain
from cran_desktop.rules.core.errors import Refusal

# A command's module has its name, with "_" for "-".
COMMANDS = {
    "check": "Say whether character, pack and encounter files are sound, and what is wrong with them.",
    "export": "Write each campaign of a library as a whole-campaign pack.",
    "replay": "Play encounter files through the rules and print the log.",
    "table": "Read a spreadsheet as the campaign's import would, and print its entries.",
    "self-test": "Check that this copy of the app works, in a temporary library.",
    "sheet": "Write a character file as a PDF, as Markdown or as a page for a phone.",
    "simulate": "Fight an encounter's sides many times and count the wins.",
}
INTERRUPTED = 130
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # The second is how Windows says it.


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cran", description="CRAN Desktop's tools for scripts and checks.")
    parser.add_argument("--version", action="version", version=f"cran {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = next((word for word in argv if not word.startswith("-")), "")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"cran_desktop.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _run(argv: Sequence[str]) -> int:
    try:
        arguments = _parser(argv).parse_args(argv)
        return int(arguments.run(arguments))
    except SystemExit as done:  # How argparse ends --help, --version and wrong usage.
        return int(done.code or 0)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a subcommand, and returns its exit status. No error ends in a traceback."""
    # Or Python would walk all its objects as it exits, which takes a fifth of a short run.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            return complain(error)
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Refusal as refusal:
        return complain(refusal)
    except Exception as fault:
        return complain(f"Something went wrong inside the app ({type(fault).__name__}: {fault}).")
    return status
