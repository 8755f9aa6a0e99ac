"""Finding room for the few labels of Where to stand, so that none hides a token or another label."""

from collections.abc import Iterable, Iterator

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Circle, Point
from cran_desktop.viewmodels.ground.overlays import Tag

MOST_LABELS = 4
# In pixels.
_LETTER_WIDTH = 7
_PADDING = 16
_HEIGHT = 22
_LEAST_RADIUS = 13
_OFFSETS = (22, 38, 54, 70, 90)
_TURNS = (0, 35, -35, 70, -70)


def placed_labels(wanted: Iterable[Tag], target: Point, tokens: Iterable[Circle], pixel: float) -> list[Tag]:
    """Each label moved outwards from the target until it is clear, or else left out. A pixel is so many metres."""
    taken = [Box(*one.centre, *one.centre).grown(max(one.radius, _LEAST_RADIUS * pixel)) for one in tokens]
    placed: list[Tag] = []
    for label in wanted:
        across = (_PADDING + _LETTER_WIDTH * len(label.text)) * pixel / 2
        down = _HEIGHT * pixel / 2
        for x, y in _outwards(label.at, target, pixel):
            box = Box(x - across, y - down, x + across, y + down)
            if not any(_overlap(box, other) for other in taken):
                placed.append(Tag((x, y), label.text, label.tone))
                taken.append(box)
                break
        if len(placed) == MOST_LABELS:
            break
    return placed


def _outwards(start: Point, target: Point, pixel: float) -> Iterator[Point]:
    away = geometry.bearing(target, start)
    return (geometry.ahead(start, away + turn, offset * pixel) for offset in _OFFSETS for turn in _TURNS)


def _overlap(one: Box, other: Box) -> bool:
    return (
        one.left < other.right
        and other.left < one.right
        and one.top < other.bottom
        and other.top < one.bottom
    )
