"""Finding a picture's own grid lines near the ends of a drag, and counting the squares between them."""

from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage

from cran_desktop.rules.ground.geometry import Point

_STRIPS = 5
# These four are in pixels of the picture.
_BREADTH = 250  # Of a strip, which evens out what is drawn across a line.
_SURROUNDINGS = 7
_ASTRAY = 2  # How far a line may be from where the ends put it.
_SMALLEST_SQUARE = 12
_FAINTEST = 2  # Of 255, from the surroundings.
_AS_STRONG = 0.4
_STANDS_OUT = 3  # So many times what is usual in the picture.


class Counted(NamedTuple):
    """Two points on the picture's own grid lines, and the number of `squares` between them."""

    start: Point
    end: Point
    squares: int


def count_squares(image: QImage, start: Point, end: Point, slack: float) -> Counted | None:
    """The squares along the longer side of a drag, if the picture has a line within `slack` of each end.

    Lines that run through all of the picture come first, since floorboards and tiles do not.
    """
    along = 0 if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else 1
    for everywhere in (True, False):
        lines = _Lines(image, along, None if everywhere else start[1 - along])
        first = lines.nearest(start[along], slack)
        last = lines.nearest(end[along], slack)
        if first is None or last is None or not (squares := lines.squares_between(first, last)):
            continue
        beside = _Lines(image, 1 - along, None if everywhere else start[along]).nearest(
            start[1 - along], slack
        )
        if beside is None:
            beside = start[1 - along]
        far = end[1 - along] + beside - start[1 - along]
        if along == 0:
            return Counted((first, beside), (last, far), squares)
        return Counted((beside, first), (far, last), squares)
    return None


class _Lines:
    """How much each column of a picture looks like a line, or with `axis` 1 each row.

    It is judged in a strip round `middle`, or with none in all but the worst of several strips.
    """

    def __init__(self, image: QImage, axis: int, middle: float | None) -> None:
        if middle is None:
            extent = image.width() if axis else image.height()
            strips = [_strengths(image, axis, extent * (number + 0.5) / _STRIPS) for number in range(_STRIPS)]
            self._strengths = [sorted(column)[1] for column in zip(*strips, strict=True)]
        else:
            self._strengths = _strengths(image, axis, middle)
        usual = median([0, *(self._strength_at(at) for at in range(len(self._strengths)))])
        self._least = max(_FAINTEST, _STANDS_OUT * usual)

    def _within(self, place: float, reach: float) -> range:
        return range(max(0, round(place - reach)), min(len(self._strengths), round(place + reach) + 1))

    def _strength_at(self, place: float) -> float:
        return max((self._strengths[at] for at in self._within(place, _ASTRAY)), default=0)

    def nearest(self, place: float, slack: float) -> float | None:
        """The middle of the strongest line that is that near to a place."""
        strengths = self._strengths
        peak = max(self._within(place, max(slack, _ASTRAY)), key=strengths.__getitem__, default=None)
        if peak is None or strengths[peak] < self._least:
            return None
        parts = [at for at in self._within(peak, _SURROUNDINGS / 2) if strengths[at] >= strengths[peak] / 2]
        return sum((at + 0.5) * strengths[at] for at in parts) / sum(strengths[at] for at in parts)

    def squares_between(self, first: float, last: float) -> int:
        """The most equal parts whose borders are lines about as strong as any, or 0 if even two parts have none."""
        strengths = {}
        for squares in range(2, int(abs(last - first) / _SMALLEST_SQUARE) + 1):
            borders = (first + (last - first) * number / squares for number in range(1, squares))
            found = sorted(self._strength_at(one - 0.5) for one in borders)
            strengths[squares] = found[len(found) // 4]  # One in four may be hidden.
        least = max([self._least, *(strength * _AS_STRONG for strength in strengths.values())])
        return max((squares for squares, strength in strengths.items() if strength >= least), default=0)


def _strengths(image: QImage, axis: int, middle: float) -> list[float]:
    """How far the mean shade of each column or row of a strip differs from those round it."""
    near_side = round(middle) - _BREADTH // 2
    if axis == 0:
        strip = QRect(0, near_side, image.width(), _BREADTH) & image.rect()
    else:
        strip = QRect(near_side, 0, _BREADTH, image.height()) & image.rect()
    if strip.isEmpty():
        return []
    size = QSize(strip.width(), 1) if axis == 0 else QSize(1, strip.height())
    means = image.copy(strip).scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    pixels = bytes(means.constBits())
    shades = [sum(colour) / 3 for colour in zip(pixels[::4], pixels[1::4], pixels[2::4], strict=True)]
    return [
        abs(shade - median(shades[max(0, at - _SURROUNDINGS) : at + _SURROUNDINGS + 1]))
        for at, shade in enumerate(shades)
    ]
