"""What every package says about the app, and where the build puts things."""

import os
from dataclasses import dataclass
from pathlib import Path

from cran_desktop import __version__
from installers.shell import ROOT, Failure

NAME = "CRAN Desktop"
SLUG = "cran-desktop"
VERSION = __version__
SUMMARY = "Character sheets and combat for CRAN Fantasy and d100"
ICON = ROOT / "resources" / "icons" / f"{SLUG}.svg"

BUILD = ROOT / "build"
DIST = ROOT / "dist"
# Wine prefixes and chroots hold links to the whole disk, so they stay out of the clone.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / f"{SLUG}-build"


@dataclass(frozen=True)
class FileType:
    """A type of file that the app opens with a double-click."""

    extension: str
    kind: str
    description: str

    @property
    def mime_type(self) -> str:
        return f"application/x-cran-{self.kind}"


FILE_TYPES = (
    FileType("cranchar", "character", f"{NAME} character"),
    FileType("cranpack", "campaign", f"{NAME} campaign"),
)


def package_path(ending: str) -> Path:
    """Where a finished package goes. One left by an earlier build is removed."""
    DIST.mkdir(exist_ok=True)
    path = DIST / f"{SLUG}-{VERSION}-{ending}"
    path.unlink(missing_ok=True)
    return path


def require_at_most(megabytes: int, package: Path) -> None:
    """Raises `Failure` if a package is over that size."""
    size = package.stat().st_size / 1e6
    if size > megabytes:
        raise Failure(f"{package.name} is {size:.1f} MB, over its limit of {megabytes} MB.")
