"""How large the squares of a plain picture are, from its file's name or its DPI tag."""

import re
from dataclasses import dataclass
from typing import Literal

GridSource = Literal["file", "name", "dpi", "not found"]
_SQUARES = re.compile(r"(?<![0-9])([0-9]{1,3})[ _]?(?:x|×|by)[ _]?([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_PIXELS = re.compile(r"(?<![0-9x×])([0-9]{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])", re.IGNORECASE)
_SCREEN_DPI = (72, 96)  # Programs write these when nobody has chosen.
_SMALLEST_SQUARE = 10  # In pixels. With less, "800x600" in a name is the picture's own size.
_FEWEST_SQUARES = 3
_MOST_UNSQUARE = 0.02
_GUESSED_SQUARES = 30  # Along the longer side.


@dataclass(frozen=True)
class FoundGrid:
    """How many squares a picture has `across` and `down`, and what told that."""

    source: GridSource
    across: float
    down: float


def find_grid(name: str, width: int, height: int, dpi: float | None) -> FoundGrid:
    """The grid of a picture of so many pixels. Numbers that do not suit the picture are passed over."""
    for found in _SQUARES.finditer(name):
        first, second = map(int, found.groups())
        for across, down in ((first, second), (second, first)):
            if _are_squares(width, height, across, down):
                return FoundGrid("name", across, down)

    sizes: list[tuple[GridSource, int]] = [("name", int(pixels)) for pixels in _PIXELS.findall(name)]
    if dpi and round(dpi) not in _SCREEN_DPI:
        sizes.append(("dpi", round(dpi)))
    for source, pixels in sizes:
        if _SMALLEST_SQUARE <= pixels <= max(width, height) / _FEWEST_SQUARES:
            return FoundGrid(source, width / pixels, height / pixels)

    guessed = max(width, height) / _GUESSED_SQUARES
    return FoundGrid("not found", width / guessed, height / guessed)


def _are_squares(width: int, height: int, across: int, down: int) -> bool:
    if max(across, down) < _FEWEST_SQUARES or not min(across, down):
        return False
    wide = width / across
    return wide >= _SMALLEST_SQUARE and abs(height / down - wide) <= wide * _MOST_UNSQUARE


def name_without_grid(name: str) -> str:
    """A file's name as a map's: "Old_Mill_[22x30]_140ppi" is "Old Mill"."""
    plain = _PIXELS.sub(" ", _SQUARES.sub(" ", name)).replace("_", " ")
    return " ".join(re.sub(r"\[[ ,-]*\]|\([ ,-]*\)", " ", plain).split()).strip(" -,") or name
