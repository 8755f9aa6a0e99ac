"""Feeds spoiled input to everything that reads any: `python -m tests.fuzz [TARGET...] [--seconds N] [--seed N]`.

Each input must be used or refused within the time limit. One that is not is kept in build/fuzz/.
"""

import argparse
import faulthandler
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from cran_desktop.rules.core.errors import Refusal
from tests.fuzz.targets import TARGETS

SLOW_SECONDS = 2
HUNG_SECONDS = 60
KEPT = Path("build/fuzz")


def fuzz(name, seconds, random, folder):
    """Returns how many inputs were used, refused and failed on."""
    make, use = TARGETS[name]
    make(Random(0))  # Its samples are written before the clock starts.
    counts, seen, end = Counter(), set(), time.monotonic() + seconds
    while time.monotonic() < end:
        suffix, content = make(random)
        (path := folder / f"input{suffix}").write_bytes(content)
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        fault, start = "", time.process_time()
        try:
            use(path)
            counts["used"] += 1
        except Refusal:
            counts["refused"] += 1
        except BaseException as error:  # A panic in a compiled library is no Exception.
            if isinstance(error, KeyboardInterrupt):
                raise
            fault = "".join(traceback.format_exception(error, limit=-3))
        if time.process_time() - start > SLOW_SECONDS:
            fault = fault or f"Took over {SLOW_SECONDS} s.\n"
        if fault:
            counts["failed"] += 1
            if (where := fault.rsplit("\n", 2)[0]) not in seen:
                seen.add(where)
                KEPT.mkdir(parents=True, exist_ok=True)
                (kept := KEPT / f"{name}-{len(seen)}{suffix}").write_bytes(content)
                print(f"{kept}: {fault[:1500]}")
    faulthandler.cancel_dump_traceback_later()
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=30, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - TARGETS.keys():
        parser.error(f"there is no target {min(unknown)}")
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.targets or TARGETS:
            counts = fuzz(name, arguments.seconds, Random(arguments.seed), Path(folder))
            print(
                f"{name}: {counts['used']:,} used, {counts['refused']:,} refused, {counts['failed']:,} failed",
                flush=True,
            )
            failed += counts["failed"]
    return bool(failed)


sys.exit(main())
