"""Where the files that ship with the app are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Wheels and bundles carry the resources inside the package; a clone has them beside it.
RESOURCES = _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent / "resources"
