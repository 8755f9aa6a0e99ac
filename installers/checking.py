"""What the checks of the finished packages share."""

import shutil
from pathlib import Path

from installers.product import DIST, SLUG, VERSION
from installers.shell import ROOT, Failure

ENCOUNTER = ROOT / "tests" / "examples" / "cran-skirmish.json"
CHARACTER = ROOT / "resources" / "starters" / "cran" / "characters" / "maud-harrow.cranchar"
# The title of what the app asks when its library lacks that character's campaign.
CHARACTER_QUESTION = "Where does Maud Harrow belong"
AWKWARD_FOLDER = "Mes héros à Łódź"
# Enough that `cran simulate` starts its worker processes.
MANY_FIGHTS = "100000"


def built(ending: str) -> Path:
    """The package in dist/ whose name ends with that pattern. Raises `Failure` if there is none."""
    pattern = f"{SLUG}-{VERSION}-{ending}"
    for package in DIST.glob(pattern):
        return package
    raise Failure(f"There is no {DIST / pattern}. Build it first.")


def character_file_in(folder: Path) -> Path:
    """Copies a character file into the folder, at a path with spaces and accents, and returns that path."""
    file = folder / AWKWARD_FOLDER / "Żaneta la Sûre.cranchar"
    file.parent.mkdir(exist_ok=True)
    return shutil.copyfile(CHARACTER, file)


def expect(claim: str, holds: bool) -> None:
    """Prints a claim as passed, or raises `Failure` with it."""
    if not holds:
        raise Failure(f"FAILED  {claim}")
    print(f"ok  {claim}", flush=True)
