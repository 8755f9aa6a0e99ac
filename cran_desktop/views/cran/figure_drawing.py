"""A figure with its wounds and labels, laid out in a rectangle."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from cran_desktop.exchange.interface.figure import Figure
from cran_desktop.views.cran.figure_layout import fitted, flowed, neighbour, placed_labels, square_side
from cran_desktop.views.cran.figure_painting import paint_figure, paint_swatch, path_of, pen, visible_outline
from cran_desktop.views.cran.figure_parts import Part, given, short_name
from cran_desktop.views.kit.theme import FONT_FAMILY, Colours, load_fonts

SMALLEST_TEXT = 9
HALO_WIDTH = 4
# Full labels are given up where they would leave the figure less than this share of its size,
LEAST_SIZE = 0.62
# or take more than this share of the room.
MOST_FOR_LABELS = 0.3
MOST_FOR_THE_LIST = 0.4
NEAR_MISS = 9  # A click this many pixels from a pin counts, so that eyes and thin legs can be hit.
ROW_SLACK = 0.06  # Of the figure's height.


class Drawing:
    """A body's `parts` on its figure, and under it a list of those that the figure has no drawing of.

    With `text_pixels` 0 there are no labels and no list. A `terse` drawing labels only the parts that have `news`,
    and leaves room for a `caption`. It is terse if asked to be, or if full labels do not fit.
    Without `numbers`, full labels are only names.
    """

    def __init__(
        self,
        room: QRectF,
        figure: Figure,
        parts: Mapping[str, Part],
        text_pixels: int,
        terse: bool = False,
        numbers: bool = True,
    ) -> None:
        self._has_numbers = numbers
        self.room = room
        self.figure = figure
        self.parts = parts
        self.caption = QRectF()
        self.labels: dict[str, QRectF] = {}
        self.listed: dict[str, QRectF] = {}
        self._drawn = [location for location in figure.pins if location in parts]
        self._lines: dict[str, list[str]] = {}
        self._place = fitted(figure, {}, room)
        load_fonts()
        self._font = QFont(FONT_FAMILY, weight=QFont.Weight.DemiBold)
        smaller = range(text_pixels, SMALLEST_TEXT - 1, -1)
        self.terse = bool(text_pixels) and (terse or not any(map(self._lay_out_in_full, smaller)))
        if self.terse:
            self._lay_out_tersely(text_pixels)
        self.points = {one: self._place.map(QPointF(*figure.pins[one].on)) for one in self._drawn}
        self.points |= {location: box.center() for location, box in self.listed.items()}

    def _lay_out_in_full(self, pixels: int) -> bool:
        """Labels every location with text of this size, and says whether that fits."""
        self._font.setPixelSize(pixels)
        self._lines = {
            one: given(short_name(one), part.numbers if self._has_numbers else "")
            for one, part in self.parts.items()
        }
        room = self._list_undrawn(self.room)
        sizes = self._label_sizes()
        self._place = fitted(self.figure, sizes, room)
        taken = sum(size.width() * size.height() for size in sizes.values())
        if taken > MOST_FOR_LABELS * room.width() * room.height():
            return False
        self.labels = placed_labels(self.figure, sizes, self._place, room)
        is_large = self._place.m11() >= LEAST_SIZE * fitted(self.figure, {}, room).m11()
        return is_large and len(self.labels) == len(sizes)

    def _lay_out_tersely(self, pixels: int) -> None:
        """The figure keeps its size and place whatever is hurt. Only a heat map makes room for its labels."""
        self.caption = QRectF(self.room)
        self.caption.setTop(self.room.bottom() - 1.4 * pixels)
        self._font.setPixelSize(max(SMALLEST_TEXT, min(pixels, round(self.room.width() / 13))))
        self._lines = {
            one: given("" if one in self._drawn else short_name(one), part.news)
            for one, part in self.parts.items()
        }
        room = self._list_undrawn(self.room.adjusted(0, 0, 0, -self.caption.height()))
        sizes = self._label_sizes()
        is_heat_map = any(part.heat is not None for part in self.parts.values())
        self._place = fitted(self.figure, sizes if is_heat_map else {}, room)
        self.labels = placed_labels(self.figure, sizes, self._place, room)

    def _label_sizes(self) -> dict[str, QSizeF]:
        metrics = QFontMetricsF(self._font)
        return {
            one: QSizeF(max(map(metrics.horizontalAdvance, lines)) + 6, metrics.height() * len(lines) + 1)
            for one in self._drawn
            if (lines := self._lines[one])
        }

    def _list_undrawn(self, room: QRectF) -> QRectF:
        """Lists them at the bottom, and returns the room that is left. Too many for their names are only swatches."""
        metrics = QFontMetricsF(self._font)
        height = metrics.height() + 4
        undrawn = [one for one in self.parts if one not in self._drawn]
        if not undrawn:
            return room
        room = room.adjusted(1, 0, -1, -1)
        widths = {one: metrics.horizontalAdvance(": ".join(self._lines[one])) + height + 5 for one in undrawn}
        self.listed = flowed({one: QSizeF(width, height) for one, width in widths.items()}, room)
        most = MOST_FOR_THE_LIST * room.height()
        if room.bottom() - self.listed[undrawn[0]].top() > most:
            side = min(height, square_side(len(undrawn), room.width(), most))
            self.listed = flowed(dict.fromkeys(undrawn, QSizeF(side, side)), room)
        room.setBottom(self.listed[undrawn[0]].top() - 2)
        return room

    def location_at(self, point: QPointF) -> str:
        """The location at a point, if any. A label counts as its location."""
        for location, box in (self.labels | self.listed).items():
            if box.contains(point):
                return location
        if location := self._drawn_at(point):
            return location
        distances = {one: QLineF(point, self.points[one]).length() for one in self._drawn}
        return min(
            (one for one in distances if distances[one] <= NEAR_MISS), key=distances.__getitem__, default=""
        )

    def _drawn_at(self, point: QPointF) -> str:
        within = self._place.inverted()[0].map(point)
        for piece in reversed(self.figure.pieces):
            if piece.location in self.parts and path_of(piece.outline).contains(within):
                return piece.location
        return ""

    def edge_towards(self, location: str, start: QPointF) -> QPointF:
        """Where a line from `start` to a drawn location first meets it."""
        line = QLineF(start, self.points[location])
        steps = max(1, int(line.length() / 2))
        along = (line.pointAt(step / steps) for step in range(steps))
        return next((point for point in along if self._drawn_at(point) == location), line.p2())

    def neighbour(self, location: str, down: int, across: int) -> str:
        """The location that an arrow key leads to."""
        return neighbour(
            self.points, location, down, across, ROW_SLACK * self.figure.box[3] * self._place.m11()
        )

    def paint(self, painter: QPainter, theme: Colours) -> None:
        painter.save()
        painter.setTransform(self._place, combine=True)
        paint_figure(painter, self.figure, self.parts, theme, 1 / self._place.m11())
        painter.restore()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for location in self.labels:
            self._paint_leader(painter, location, theme)
        for location in self.labels:
            self._paint_label(painter, location, theme)
        for location in self.listed:
            self._paint_listed(painter, location, theme)

    def outline(self, painter: QPainter, location: str, marker: QPen, theme: Colours) -> None:
        """Marks one location and its label."""
        if location in self._drawn:
            shape = self._place.map(visible_outline(self.figure, location, frozenset(self._drawn)))
            painter.strokePath(shape, pen(theme.card, marker.widthF() + 1.2))
            painter.strokePath(shape, marker)
            for other, box in self.labels.items():
                if shape.intersects(box):
                    self._paint_label(painter, other, theme)
        if marked := (self.labels | self.listed).get(location):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(marker.color(), 1.5, marker.style()))
            painter.drawRoundedRect(marked, 4, 4)

    def _paint_leader(self, painter: QPainter, location: str, theme: Colours) -> None:
        """A line from a label to the edge of its location."""
        box = self.labels[location]
        end = self.points[location]
        start = QPointF(
            min(max(end.x(), box.left() + 6), box.right() - 6), min(max(end.y(), box.top()), box.bottom())
        )
        painter.setPen(pen(theme.muted, 0.7))
        painter.drawLine(start, self.edge_towards(location, start))

    def _paint_label(self, painter: QPainter, location: str, theme: Colours) -> None:
        box = self.labels[location]
        lines = self._lines[location]
        side = self.figure.pins[location].side
        has_plate = side == "on" or self.terse
        # A halo keeps the text clear of the figure, where a plate would cut a corner out of it.
        has_halo = not has_plate and self._touches_figure(box)
        if has_plate:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(box, 4, 4)
        part = self.parts[location]
        for index, line in enumerate(lines):
            font = QFont(self._font)
            font.setWeight(QFont.Weight.Normal if index and not part.news else QFont.Weight.DemiBold)
            metrics = QFontMetricsF(font)
            spare = box.width() - 6 - metrics.horizontalAdvance(line)
            indent = 3 + spare * {"left": 1, "right": 0}.get(side, 0.5)
            start = box.topLeft() + QPointF(indent, 0.5 + index * metrics.height() + metrics.ascent())
            if has_halo:
                halo = QPainterPath()
                halo.addText(start, font, line)
                painter.strokePath(halo, pen(theme.card, HALO_WIDTH))
            painter.setFont(font)
            painter.setPen(QColor(_label_ink(part, theme)))
            painter.drawText(start, line)

    def _touches_figure(self, box: QRectF) -> bool:
        within = self._place.inverted()[0].mapRect(box)
        return any(path_of(piece.outline).intersects(within) for piece in self.figure.pieces)

    def _paint_listed(self, painter: QPainter, location: str, theme: Colours) -> None:
        box = self.listed[location]
        part = self.parts[location]
        square = QRectF(box.topLeft(), QSizeF(box.height(), box.height()))
        if box.width() > box.height():
            painter.setPen(pen(theme.border, 1))
            painter.setBrush(QColor(theme.raised))
            painter.drawRoundedRect(box, 4, 4)
            room = box.adjusted(box.height(), 0, 0, 0)
            # From the middle, so that the numbers at its end stay.
            words = QFontMetricsF(self._font).elidedText(
                ": ".join(self._lines[location]), Qt.TextElideMode.ElideMiddle, room.width()
            )
            painter.setFont(self._font)
            painter.setPen(QColor(_label_ink(part, theme)))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, words)
            square -= QMarginsF(3, 3, 3, 3)
        paint_swatch(painter, square, part, theme)


def _label_ink(part: Part, theme: Colours) -> str:
    if part.heat is not None:
        return theme.text if part.heat else theme.muted
    if part.is_out:
        return theme.harm
    return theme.warn if part.is_hurt else theme.muted
