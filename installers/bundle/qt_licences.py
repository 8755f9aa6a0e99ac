"""Writes licences/inside-Qt.txt: the copyrights and licences of the code by others that Qt is built with.

PySide6's wheels have none of these texts, and Qt's source has them all. When the pinned Qt changes, unpack the
source of its qtbase and qtsvg, and run:

    python -m installers.bundle.qt_licences FOLDER...
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

KEPT_FILE = Path(__file__).parent / "licences" / "inside-Qt.txt"
# Qt files the Wayland protocols, which its platform plug-in uses, under the compositor.
_SHIPPED_MODULES = {"qtcore", "qtdbus", "qtgui", "qtnetwork", "qtsvg", "qtwaylandcompositor"}

Attribution = dict[str, Any]  # One component, as a qt_attribution.json describes it.


def inside_qt(sources: Sequence[Path]) -> str:
    """Each licence once, after all the components that are under it, with their copyrights."""
    components = defaultdict[str, list[str]](list)
    for source in sources:
        for folder, attribution in _attributions(source):
            licence = _licence(source, folder, attribution)
            components[licence].append(_credit(folder, attribution))

    names = ", ".join(source.name for source in sources)
    parts = [f"From the source of Qt: {names}.\nA package has only those that its system needs."]
    parts += ["\n\n".join([*credits, licence]) for licence, credits in components.items()]
    return f"\n\n{'-' * 78}\n\n".join(parts) + "\n"


def _attributions(source: Path) -> Iterator[tuple[Path, Attribution]]:
    """Each component of the Qt libraries that the app ships, with the folder that describes it."""
    for file in sorted(source.glob("src/**/qt_attribution.json")):
        described = json.loads(file.read_text("utf-8"), strict=False)  # Qt's have line breaks in strings.
        for attribution in described if isinstance(described, list) else [described]:
            in_libraries = "libs" in attribution.get("QtParts", ["libs"])
            if in_libraries and attribution["QDocModule"] in _SHIPPED_MODULES:
                yield file.parent, attribution


def _credit(folder: Path, attribution: Attribution) -> str:
    """A component's name and licence, and its copyright lines."""
    if "CopyrightFile" in attribution:
        lines = (folder / attribution["CopyrightFile"]).read_text("utf-8").splitlines()
    elif isinstance(attribution["Copyright"], str):
        lines = attribution["Copyright"].splitlines()
    else:
        lines = attribution["Copyright"]
    heading = f"{attribution['Name']} ({attribution['LicenseId']})"
    return "\n".join([heading, *(f"  {line.strip()}" for line in lines if line.strip())])


def _licence(source: Path, folder: Path, attribution: Attribution) -> str:
    """A component's own licence files, or else the standard text of the licence that it names."""
    if "LicenseFiles" in attribution:
        files = [folder / name for name in attribution["LicenseFiles"]]
    elif "LicenseFile" in attribution:
        files = [folder / attribution["LicenseFile"]]
    else:
        files = [source / "LICENSES" / f"{attribution['LicenseId']}.txt"]
    return "\n\n".join(file.read_text("utf-8").strip("\n") for file in files)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    KEPT_FILE.write_text(inside_qt([Path(folder) for folder in sys.argv[1:]]), "utf-8", newline="\n")
