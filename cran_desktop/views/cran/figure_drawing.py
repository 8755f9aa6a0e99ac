"""Draws the body with its wounds and labels, for the screen and for paper."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from cran_desktop.rules.cran.body import HUMAN
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.views.kit.theme import FONT_FAMILY, Colours, blend, load_fonts

# In the units of figure.svg.
MIDDLE = 120
HALF_WIDTH = 98
HEIGHT = 416
EYE_MARGIN = 5
# Where the label of a paired part ends: its distance from the middle, and its height.
BESIDE = {"eye": (30, 36), "arm": (67, 110), "hand": (44, 276), "leg": (40, 338), "foot": (48, 399)}
CLOSEST_LABELS = 61
CHEST = 135
CHEST_WIDTH = 84

SMALLEST_TEXT = 8
STATE_WORDS = {"incapacitated": "out of action", "permanent": "lost for good"}
STATE_MARKS = {"incapacitated": " ×", "permanent": " ××"}


@dataclass(frozen=True)
class Part:
    """What is shown of one location. With `hp` 0 it has none of its own, as the body and head.

    `state` is "", "hurt", "incapacitated" or "permanent". A `heat` from 0 to 1 colours it as a heat map, and its
    label then has the `note` in place of the damage.
    """

    damage: int = 0
    hp: int = 0
    dr: int = 0
    state: str = ""
    heat: float | None = None
    note: str = ""

    def spoken(self, location: str) -> str:
        """The location and all that is shown of it, in words."""
        damage = f"{self.damage} damage" if self.damage else ""
        if self.hp:
            damage = f"{damage or 'unhurt'}, {self.hp} HP"
        facts = [
            damage if self.heat is None else "",
            STATE_WORDS.get(self.state, ""),
            f"DR {self.dr}" if self.dr else "",
            self.note,
        ]
        return ", ".join(_given(location.capitalize(), *facts))

    @property
    def number(self) -> str:
        """All that a small figure says of it: its heat, or its damage if it has any."""
        if self.heat is not None:
            return self.note
        return f"{self.damage}/{self.hp}{STATE_MARKS.get(self.state, '')}" if self.damage else ""

    def lines(self, location: str) -> list[str]:
        """The lines of the location's label."""
        name = location.replace("right", "R").replace("left", "L")
        armour = f"DR {self.dr}" if self.dr else ""
        if self.heat is None:
            damage = f"{self.damage}/{self.hp}" if self.hp else str(self.damage or "")
            number = damage + STATE_MARKS.get(self.state, "")
            details = _given(armour, self.note)
        else:
            number = self.note
            details = _given(armour)
        # The chest is narrow, and the room above the head is low.
        if location == "body":
            return _given(name, number, *details)
        first = " ".join(_given(name, number))
        return [" · ".join([first, *details])] if location == "head" else _given(first, " · ".join(details))


def _given(*texts: str) -> list[str]:
    return [text for text in texts if text]


@cache
def outlines() -> dict[str, QPainterPath]:
    """Each location's shape, back to front."""
    source = (RESOURCES / "figure.svg").read_text(encoding="utf-8")
    return {
        name.replace("-", " "): _path(steps) for name, steps in re.findall(r'id="(.+?)" d="(.+?)"', source)
    }


@cache
def _visible_outline(location: str) -> QPainterPath:
    """A location's shape, less what lies in front of it."""
    shape = outlines()[location]
    return shape.subtracted(outlines()["head"]) if location == "body" else shape


def _path(steps: str) -> QPainterPath:
    path = QPainterPath()
    draw: dict[str, Callable[..., None]] = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo}
    for command, numbers in re.findall(r"([MLC])([^A-Z]+)", steps):
        draw[command](*map(float, numbers.split()))
    path.closeSubpath()
    return path


class Drawing:
    """The figure and its labels, fitted into a rectangle. With `text_pixels` 0 there are no labels.

    A `terse` one labels only the parts that have a `number`, and with nothing else.
    """

    def __init__(
        self, room: QRectF, parts: Mapping[str, Part], text_pixels: int, terse: bool = False
    ) -> None:
        self.room = room
        self.parts = {location: parts.get(location, Part()) for location in outlines()}
        self._lines = {location: part.lines(location) for location, part in self.parts.items() if text_pixels}
        if terse:
            self._lines = {location: [part.number] for location, part in self.parts.items() if part.number}
        load_fonts()
        self._font = QFont(FONT_FAMILY, weight=QFont.Weight.DemiBold)
        # Smaller text is the price of a figure large enough to keep its labels apart.
        for pixels in range(max(text_pixels, SMALLEST_TEXT), SMALLEST_TEXT - 1, -1):
            self._font.setPixelSize(pixels)
            sizes = self._label_sizes()
            headroom = sizes["head"].height() + 2 if "head" in sizes else 0
            footroom = sizes["left foot"].height() / 5 if "left foot" in sizes else 0
            tallest = (room.height() - headroom - footroom - 4) / HEIGHT
            self._scale = max(0.05, min(tallest, _widest_scale(room.width() / 2 - 2, sizes)))
            if self._scale >= max(_smallest_scale(sizes), 0.7 * min(tallest, room.width() / 300)):
                break
        top = room.center().y() - (HEIGHT * self._scale - headroom + footroom) / 2
        place = QTransform(self._scale, 0, 0, self._scale, room.center().x() - MIDDLE * self._scale, top)
        self._place = place
        self.shapes = {location: place.map(outline) for location, outline in outlines().items()}
        self.labels = {location: _label_box(location, size, place) for location, size in sizes.items()}

    def _label_sizes(self) -> dict[str, QSizeF]:
        metrics = QFontMetricsF(self._font)
        return {
            location: QSizeF(
                max(map(metrics.horizontalAdvance, lines)) + 8, metrics.height() * len(lines) + 2
            )
            for location, lines in self._lines.items()
        }

    def location_at(self, point: QPointF) -> str:
        """The location at a point, if any. A label counts as its location, and an eye as larger than it is drawn."""
        margin = EYE_MARGIN * self._scale
        for location, shape in reversed(self.shapes.items()):
            near = shape.boundingRect().adjusted(-margin / 2, -margin, margin / 2, margin)
            area = near if HUMAN.location(location).part == "eye" else shape
            if area.contains(point):
                return location
        return next((location for location, box in self.labels.items() if box.contains(point)), "")

    def paint(self, painter: QPainter, theme: Colours) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for location, shape in self.shapes.items():
            part = self.parts[location]
            box = shape.boundingRect()
            fill = _fill(location, part, theme)
            shading = QLinearGradient(box.topLeft(), box.topRight())
            for at, shade in ((0, fill.darker(108)), (0.4, fill.lighter(107)), (1, fill.darker(112))):
                shading.setColorAt(at, shade)
            painter.fillPath(shape, shading)
            if part.state in STATE_WORDS:
                self._hatch(painter, shape, QColor(theme.card), crossed=part.state == "permanent")
            painter.strokePath(shape, _pen(theme.card, max(1, 2 * self._scale)))
        for location in self.labels:
            self._paint_label(painter, location, theme)

    def outline(self, painter: QPainter, location: str, pen: QPen) -> None:
        """Marks one location and its label."""
        painter.strokePath(self._place.map(_visible_outline(location)), pen)
        if location in self.labels:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(pen.color(), 1))
            painter.drawRoundedRect(self.labels[location], 4, 4)

    def _hatch(self, painter: QPainter, shape: QPainterPath, ink: QColor, *, crossed: bool) -> None:
        box = shape.boundingRect()
        step = max(4, 7 * self._scale)
        painter.save()
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        painter.setPen(_pen(ink, step / 5))
        for index in range(int((box.width() + box.height()) / step) + 1):
            right = box.left() + index * step
            painter.drawLine(QPointF(right, box.top()), QPointF(right - box.height(), box.bottom()))
            if crossed:
                painter.drawLine(QPointF(right - box.height(), box.top()), QPointF(right, box.bottom()))
        painter.restore()

    def _paint_label(self, painter: QPainter, location: str, theme: Colours) -> None:
        box = self.labels[location]
        part = self.parts[location]
        lines = self._lines[location]
        if location == "body":
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(box, 4, 4)
        sides = {"right": Qt.AlignmentFlag.AlignRight, "left": Qt.AlignmentFlag.AlignLeft}
        alignment = sides.get(location.split()[0], Qt.AlignmentFlag.AlignHCenter) | Qt.TextFlag.TextDontClip
        first = _label_ink(part, theme)
        for index, line in enumerate(lines):
            font = QFont(self._font)
            font.setWeight(QFont.Weight.Normal if index else QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(QColor(theme.muted if index else first))
            painter.drawText(
                box.adjusted(4, 1 + index * (box.height() - 2) / len(lines), -4, 0), alignment, line
            )


def _label_ink(part: Part, theme: Colours) -> str:
    if part.state in STATE_WORDS:
        return theme.harm
    if part.damage:
        return theme.warn
    return theme.text if part.heat else theme.muted


def _widest_scale(half_room: float, sizes: Mapping[str, QSizeF]) -> float:
    """The largest scale at which the figure and the labels beside it fit."""
    beside = [
        (size.width(), BESIDE[HUMAN.location(location).part][0])
        for location, size in sizes.items()
        if " " in location
    ]
    return min((half_room - width) / distance for width, distance in [(0, HALF_WIDTH), *beside])


def _smallest_scale(sizes: Mapping[str, QSizeF]) -> float:
    """The smallest scale at which the labels still keep apart."""
    needs = (
        size.width() / CHEST_WIDTH if location == "body" else size.height() / CLOSEST_LABELS
        for location, size in sizes.items()
    )
    return max(needs, default=0)


def _label_box(location: str, size: QSizeF, place: QTransform) -> QRectF:
    box = QRectF(QPointF(), size)
    if location == "head":
        box.moveCenter(place.map(QPointF(MIDDLE, 0)) - QPointF(0, size.height() / 2 + 1))
    elif location == "body":
        box.moveCenter(place.map(QPointF(MIDDLE, CHEST)))
    else:
        distance, height = BESIDE[HUMAN.location(location).part]
        outward = -1 if location.startswith("right") else 1
        box.moveCenter(
            place.map(QPointF(MIDDLE + outward * distance, height)) + QPointF(outward * size.width() / 2, 0)
        )
    return box


def _fill(location: str, part: Part, theme: Colours) -> QColor:
    if part.heat is not None:
        if part.heat < 0.5:
            return blend(theme.skin, theme.hurt, 2 * part.heat)
        return blend(theme.hurt, theme.hit, min(1, 2 * part.heat - 1))
    if part.state in STATE_WORDS:
        return blend(theme.hit, "black", 0.3 if part.state == "permanent" else 0)
    if part.damage or part.state == "hurt":
        return blend(theme.skin, theme.hurt, min(1, 0.55 + 0.6 * part.damage / part.hp) if part.hp else 0.65)
    if HUMAN.location(location).part == "eye":
        return blend(theme.skin, theme.text, 0.55)
    return QColor(theme.armour if part.dr else theme.skin)


def _pen(ink: str | QColor, width: float) -> QPen:
    return QPen(QColor(ink), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
