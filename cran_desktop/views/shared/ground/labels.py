"""The canvas's own labels: those of zones, and the scale bar."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from cran_desktop.rules.core.formatting import FOOT, feet, plain
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.ground.state import ZoneShape
from cran_desktop.views.kit.painting import rounded, write
from cran_desktop.views.kit.theme import colour, font, scaled
from cran_desktop.views.shared.ground.strokes import NO_BRUSH, centred, faded, pen, pill, polygon, stamp

_LENGTHS = [digit * 10.0**power for power in range(-1, 5) for digit in (1, 2, 5)]
_LONGEST_BAR = 110  # In pixels.


def draw_zone_labels(
    painter: QPainter,
    zones: Iterable[ZoneShape],
    area: QRectF,
    scale: float,
    ratio: float,
    conceals: Callable[[Point], bool],
) -> None:
    """Labels each zone that has rules or is secret: with its name where there is room, or else with only its signs."""
    for zone in zones:
        if not (zone.signs or zone.secret):
            continue
        room = zone.label_room * scale
        label = pill(f"{zone.name} (secret)" if zone.secret else zone.name, "muted", ratio, zone.signs, 10)
        if label.width() / ratio > room and zone.signs:
            label = pill("", "muted", ratio, zone.signs, 10)
        centre = QPointF(*zone.label_at) * scale
        fits = label.width() / ratio <= 1.5 * room
        if (
            fits
            and centred(label, centre).adjusted(-1, -1, 1, 1).intersects(area)
            and not conceals(zone.label_at)
        ):
            stamp(painter, label, centre)


def draw_scale_bar(painter: QPainter, view: QRectF, scale: float, in_feet: bool) -> None:
    """A bar of a round number of metres or feet, in the lower left corner of the view."""
    unit = FOOT if in_feet else 1
    metres = unit * max((one for one in _LENGTHS if one * unit * scale <= _LONGEST_BAR), default=_LENGTHS[0])
    text = f"{plain(metres / 1000)} km" if metres >= 1000 else f"{plain(metres)} m"
    if in_feet:
        text = f"{feet(metres)} = {plain(round(metres, 1))} m"
    painter.setFont(font(11, bold=True))
    text_width = painter.fontMetrics().horizontalAdvance(text) + 2
    length = metres * scale
    height = scaled(20)
    frame = QRectF(view.left() + 8, view.bottom() - 8 - height, length + text_width + 22, height)
    painter.fillPath(rounded(frame, 5), faded(colour("card"), 0.88))
    left = frame.left() + 8
    y = frame.center().y() + 2.5
    painter.setPen(pen(colour("text"), 1.4))
    painter.setBrush(NO_BRUSH)
    painter.drawPolyline(polygon([(left, y - 5), (left, y), (left + length, y), (left + length, y - 5)]))
    write(painter, QRectF(left + length + 7, frame.top(), text_width, height), text, painter.font(), "text")
