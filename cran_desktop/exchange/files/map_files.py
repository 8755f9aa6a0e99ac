"""Telling a map file from others by what it holds, whatever it is called."""

import json
from pathlib import Path

from cran_desktop.exchange.files import universal_vtt
from cran_desktop.exchange.maps import pictures

SUFFIXES = (*pictures.SUFFIXES, *universal_vtt.SUFFIXES)
_START = 4096
_OWN_FILE = b'"cran-'  # The `format` of the app's own files, which comes first in them.
_VTT_KEY = '"map_size"'


def is_map_file(path: Path) -> bool:
    """Whether a file is for the map importer, which may yet refuse it. Its name is the last resort."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(_START)
            if pictures.kind_of_picture(start):
                return True
            if _OWN_FILE in start[:100]:
                return False
            is_enough = b"{" not in start or _has_key(start, _VTT_KEY)
            content = start if is_enough else start + file.read(universal_vtt.MAX_BYTES)
    except OSError:
        return False
    if _has_key(content, _VTT_KEY):
        return True
    return path.suffix.lower() in SUFFIXES and not _has_key(content, '"combatants"', '"campaign"')


def _has_key(content: bytes, *keys: str) -> bool:
    """Whether JSON has one of these keys. In a text their quotation marks would be escaped."""
    written = (f"{key}{gap}:" for key in keys for gap in ("", " "))
    wide = json.detect_encoding(content).startswith("utf-16")
    # Without the last byte, UTF-16 has the same bytes in either order.
    return any((one.encode("utf-16-le")[:-1] if wide else one.encode()) in content for one in written)
