"""The geometry of a figure in a rectangle: how large it can be, where its labels go, and what lies next to what."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import floor, sqrt

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from cran_desktop.exchange.interface.figure import Figure, Pin

GAP = 2
# How much of a label's width lies left of its point, and how much of its height above.
_BEFORE = {"left": (1, 0.5), "right": (0, 0.5), "above": (0.5, 1), "below": (0.5, 0), "on": (0.5, 0.5)}


def fitted(figure: Figure, sizes: Mapping[str, QSizeF], room: QRectF) -> QTransform:
    """Puts the figure in the middle of the room, as large as it can be with labels of these sizes round it."""
    left, top, width, height = figure.box
    # Each span is a place in the figure's units, and the pixels that are needed before and after it.
    across = [(left, 0.0, 0.0), (left + width, 0.0, 0.0)]
    down = [(top, 0.0, 0.0), (top + height, 0.0, 0.0)]
    for location, size in sizes.items():
        pin = figure.pins[location]
        box = _label_box(QPointF(), pin, size)
        if pin.side in ("left", "right"):
            across.append((pin.label[0], box.left(), box.right()))
        down.append((pin.label[1], box.top(), box.bottom()))
    scale = max(0.01, min(_largest_scale(across, room.width()), _largest_scale(down, room.height())))
    middle = room.center()
    return QTransform(
        scale, 0, 0, scale, middle.x() - _middle(across, scale), middle.y() - _middle(down, scale)
    )


def _largest_scale(spans: Sequence[tuple[float, float, float]], length: float) -> float:
    return min(
        (length - 2 * GAP - after + before) / (last - first)
        for (first, before, _), (last, _, after) in product(spans, spans)
        if last > first
    )


def _middle(spans: Sequence[tuple[float, float, float]], scale: float) -> float:
    ends = [at * scale + reach for at, *reaches in spans for reach in reaches]
    return (min(ends) + max(ends)) / 2


def _label_box(point: QPointF, pin: Pin, size: QSizeF) -> QRectF:
    left, above = _BEFORE[pin.side]
    return QRectF(point - QPointF(left * size.width(), above * size.height()), size)


def placed_labels(
    figure: Figure, sizes: Mapping[str, QSizeF], place: QTransform, room: QRectF
) -> dict[str, QRectF]:
    """Each label at the free place nearest to its pin's. One for which there is no room is left out."""
    boxes: dict[str, QRectF] = {}
    for location, size in sizes.items():
        pin = figure.pins[location]
        wanted = _label_box(place.map(QPointF(*pin.label)), pin, size)
        if box := _nearest_free(wanted, [*boxes.values()], room.adjusted(1, 1, -1, -1)):
            boxes[location] = box
    return boxes


def _nearest_free(wanted: QRectF, taken: Sequence[QRectF], room: QRectF) -> QRectF | None:
    size = wanted.size()
    x = max(room.left(), min(wanted.left(), room.right() - size.width()))
    y = max(room.top(), min(wanted.top(), room.bottom() - size.height()))
    xs = [x, *(box.right() + 1 for box in taken), *(box.left() - size.width() - 1 for box in taken)]
    ys = [y, *(box.bottom() + 1 for box in taken), *(box.top() - size.height() - 1 for box in taken)]
    for corner in sorted(product(xs, ys), key=lambda corner: (corner[0] - x) ** 2 + (corner[1] - y) ** 2):
        box = QRectF(QPointF(*corner), size)
        if room.adjusted(-0.1, -0.1, 0.1, 0.1).contains(box) and not any(map(box.intersects, taken)):
            return box
    return None


def flowed(sizes: Mapping[str, QSizeF], room: QRectF) -> dict[str, QRectF]:
    """Boxes of one height in centred lines, the last of which rests on the bottom of the room."""
    lines: list[dict[str, QRectF]] = []
    used = room.width()
    for name, size in sizes.items():
        if used + size.width() > room.width():
            lines.append({})
            used = 0
        lines[-1][name] = QRectF(used, 0, min(size.width(), room.width()), size.height())
        used += size.width() + GAP
    return {
        name: box.translated(
            room.center().x() - max(other.right() for other in line.values()) / 2,
            room.bottom() - (len(lines) - index) * (box.height() + GAP) + GAP,
        )
        for index, line in enumerate(lines)
        for name, box in line.items()
    }


def square_side(count: int, width: float, height: float) -> int:
    """The side of the largest squares of which so many can be `flowed` into a rectangle."""
    pitch = max(GAP + 1, floor(sqrt(width * height / count)))
    while pitch > GAP + 1 and (width // pitch) * (height // pitch) < count:
        pitch -= 1
    return pitch - GAP


def neighbour(points: Mapping[str, QPointF], name: str, down: int, across: int, slack: float) -> str:
    """The point that an arrow key leads to. Points within `slack` of one height make a row, so none is passed by."""
    rows: list[list[str]] = []
    for one in sorted(points, key=lambda one: points[one].y()):
        if not rows or points[one].y() - points[rows[-1][0]].y() > slack:
            rows.append([])
        rows[-1].append(one)
    index = next(index for index, row in enumerate(rows) if name in row)
    row = sorted(rows[min(max(index + down, 0), len(rows) - 1)], key=lambda one: points[one].x())
    if across:
        return row[min(max(row.index(name) + across, 0), len(row) - 1)]
    return min(row, key=lambda one: abs(points[one].x() - points[name].x()))
