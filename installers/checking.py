"""What the checks of the finished packages share."""

from pathlib import Path

from installers.product import DIST, SLUG, VERSION
from installers.shell import ROOT, Failure

ENCOUNTER = ROOT / "tests" / "examples" / "cran-skirmish.json"


def built(ending: str) -> Path:
    pattern = f"{SLUG}-{VERSION}-{ending}"
    for package in DIST.glob(pattern):
        return package
    raise Failure(f"There is no {DIST / pattern}. Build it first.")


def expect(claim: str, holds: bool) -> None:
    if not holds:
        raise Failure(f"FAILED  {claim}")
    print(f"ok  {claim}", flush=True)
