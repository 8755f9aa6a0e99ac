"""The licences of everything in the bundle that others wrote, as one text."""

import re
import tomllib
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, version
from pathlib import Path

from packaging.requirements import Requirement

from installers.bundle.crates import STANDARD_TEXTS, crates_in
from installers.product import NAME, VERSION
from installers.shell import ROOT, Failure

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
_KEPT_TEXTS = Path(__file__).parent / "licences"
# Their wheels carry no licence file; the introduction and the kept texts cover them.
_QT_PACKAGES = {"pyside6_essentials", "shiboken6"}

_INTRODUCTION = """\
{name} {version} includes the work of others, under the licences below.

Qt {qt}, PySide6 and Shiboken6 are copyright The Qt Company Ltd and other
contributors. They are used, unchanged, under version 3 of the GNU Lesser
General Public License, which is given below with the GNU General Public
License that it extends. They are separate shared libraries, in the folders
PySide6 and shiboken6, and you may replace them with your own builds.

  Source of Qt:             https://download.qt.io/archive/qt/
  Source of PySide6:        https://code.qt.io/cgit/pyside/pyside-setup.git/

The code by others that Qt is built with is listed under "inside-Qt", "ICU",
"libtiff", "libwebp" and "Wintab". This software is based in part on the work of
the Independent JPEG Group, and of the FreeType Team (https://freetype.org).
"""


def notices() -> str:
    """The whole text: an introduction, the kept licences, and those of each installed dependency."""
    sections = {path.stem: path.read_text("utf-8") for path in sorted(_KEPT_TEXTS.glob("*.txt"))}
    sections["Inter (the typeface)"] = (ROOT / "resources" / "fonts" / "LICENSE.txt").read_text("utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for name, package in sorted(_with_their_dependencies(project["dependencies"]).items()):
        if name not in _QT_PACKAGES:
            sections[f"{package.name} {package.version}"] = _licence_of(package) + crates_in(package)
    for path in sorted(STANDARD_TEXTS.glob("*.txt")):
        sections[f"{path.stem}, as Rust crates above name it"] = path.read_text("utf-8")
    rule = "=" * 78
    introduction = _INTRODUCTION.format(name=NAME, version=VERSION, qt=version("PySide6_Essentials"))
    return introduction + "".join(
        f"\n{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in sections.items()
    )


def _with_their_dependencies(requirements: Iterable[str]) -> dict[str, Distribution]:
    """The installed packages that meet these requirements, and all that those need, by name."""
    found: dict[str, Distribution] = {}
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            package = distribution(requirement.name)
            found |= {package.name.lower(): package} | _with_their_dependencies(package.requires or [])
    return found


def _licence_of(package: Distribution) -> str:
    """The licence files of an installed package, as one text. Raises `Failure` if it has none."""
    texts = [
        file.read_text("utf-8")
        for file in package.files or []
        if file.parts[0].endswith(".dist-info") and re.match("LICEN[CS]E|COPYING|NOTICE", file.name.upper())
    ]
    if not texts:
        raise Failure(f"{package.name} carries no licence file, so it cannot be shipped as it is.")
    return "\n".join(texts)
