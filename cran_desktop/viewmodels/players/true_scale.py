"""How many pixels make an inch on a TV, from its size as it reports it or as the GM has corrected it."""

import math
from dataclasses import dataclass
from urllib.parse import quote

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.preferences import Preferences

SMALLEST_DIAGONAL = 5  # In inches.
LARGEST_DIAGONAL = 200
GUESSED_DIAGONAL = 40
MM_TO_AN_INCH = 25.4
_NUDGE = 1.002  # Half a millimetre in ten inches.


@dataclass(frozen=True)
class Display:
    """A screen. Its `pixels` are those that windows are measured in, and its `millimetres` are what it claims."""

    name: str
    pixels: tuple[int, int]
    millimetres: tuple[float, float]


class TrueScale:
    """One display's scale. A correction is kept as its diagonal, which holds at any resolution."""

    def __init__(self, display: Display, preferences: Preferences) -> None:
        self._display = display
        self._preferences = preferences
        self._key = f"tv_diagonal/{quote(display.name, safe='')}_"

    @property
    def reported(self) -> float | None:
        """The diagonal that the display claims, in inches, unless no screen has that size."""
        inches = math.hypot(*self._display.millimetres) / MM_TO_AN_INCH
        return inches if _is_possible(inches) else None

    @property
    def corrected(self) -> float | None:
        inches = self._preferences.get(self._key, 0.0)
        return inches if _is_possible(inches) else None

    @property
    def diagonal(self) -> float:
        return self.corrected or self.reported or GUESSED_DIAGONAL

    @property
    def pixels_per_inch(self) -> float:
        return math.hypot(*self._display.pixels) / self.diagonal

    def correct(self, diagonal: float) -> None:
        if not _is_possible(diagonal):
            raise Refusal(f"A TV's diagonal is from {SMALLEST_DIAGONAL} to {LARGEST_DIAGONAL} inches.")
        self._preferences.set(self._key, float(diagonal))

    def nudge(self, steps: int) -> None:
        """Makes what is drawn a little larger, or with steps below 0 smaller."""
        self.correct(self.diagonal / _NUDGE**steps)

    def forget_correction(self) -> None:
        self._preferences.set(self._key, 0.0)


def _is_possible(diagonal: float) -> bool:
    return SMALLEST_DIAGONAL <= diagonal <= LARGEST_DIAGONAL
