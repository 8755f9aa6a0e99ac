"""Drawing overlays. Their shapes go under the tokens, and their labels over them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.overlays import (
    Frame,
    Handles,
    Heat,
    Lines,
    Outline,
    Overlay,
    Patch,
    Ping,
    Ring,
    Route,
    Shading,
    Tag,
)
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.kit.theme import colour, scaled
from cran_desktop.views.shared.ground.strokes import (
    FLAT,
    NO_PEN,
    box_of,
    centred,
    faded,
    kept,
    pen,
    pill,
    polygon,
    rect_of,
    stamp,
)
from cran_desktop.views.shared.ground.tokens import LEAST_RADIUS, nose

_PING_REACH = 56  # In pixels.
_SMALLEST_LABELLED_RING = 26
_RING_STEP = 9  # The length in pixels of the straight bits that a ring is drawn with.


@dataclass(frozen=True)
class OverlayPainter:
    """Draws overlays for one `view`, which is the canvas's rectangle. `ripple` is how far pings are, from 0 to 1."""

    view: QRectF
    scale: float
    ratio: float
    ripple: float = 1

    def area_of(self, overlay: Overlay) -> QRectF:
        """All that an overlay draws on."""
        margin = 8.0
        points: list[Point] = []
        match overlay:
            case Route():
                points = list(overlay.points)
                margin += 1.6 * self._ghost_radius(overlay)
            case Outline() | Handles() | Patch():
                points = list(overlay.points)
            case Lines():
                points = [end for side in overlay.sides for end in side]
            case Ring():
                points = [overlay.centre]
                margin += overlay.metres * self.scale
            case Shading():
                points = [at for at, _ in overlay.places]
                margin += overlay.cell * self.scale
            case Heat():
                points = [at for at, _ in overlay.places]
                margin += self._glow_radius(overlay)
            case Frame():
                points = [overlay.box[:2], overlay.box[2:]]
            case Ping() | Tag():
                points = [overlay.at]
                margin += _PING_REACH
        if not points:
            return QRectF()
        area = rect_of(Box.around(points).grown(margin / self.scale), self.scale)
        for label, centre in self._labels(overlay):
            area |= centred(label, centre).adjusted(-2, -2, 2, 2)
        return area

    def draw_below(self, painter: QPainter, overlay: Overlay, area: QRectF) -> None:
        """Draws what goes under the tokens. Only what is within the area matters."""
        match overlay:
            case Route() if overlay.points:
                self._draw_route(painter, overlay)
            case Ring():
                self._draw_ring(painter, overlay, area)
            case Shading():
                self._draw_shading(painter, overlay, area)
            case Heat():
                self._draw_heat(painter, overlay)
            case Patch():
                self._draw_patch(painter, overlay)

    def draw_above(self, painter: QPainter, overlay: Overlay) -> None:
        colours = ground_colours()
        match overlay:
            case Outline():
                path = QPainterPath()
                path.addPolygon(polygon(overlay.points, self.scale))
                if overlay.closed:
                    path.closeSubpath()
                    painter.fillPath(path, faded(colours.route, 0.12))
                _stroke(painter, path, pen(colours.route, 2))
            case Lines():
                self._draw_lines(painter, overlay.sides, QColor(colours.route))
            case Handles():
                painter.setPen(pen(colours.route, 1.5))
                painter.setBrush(QColor(colours.halo))
                for x, y in overlay.points:
                    painter.drawRect(QRectF(x * self.scale - 3.5, y * self.scale - 3.5, 7, 7))
            case Frame():
                corners = Outline.band(overlay.box[:2], overlay.box[2:]).points
                self._draw_lines(painter, geometry.edges_of(corners), colour("party"))
            case Ping():
                self._draw_ping(painter, self._pixel(overlay.at))
        for label, centre in self._labels(overlay):
            stamp(painter, label, centre)

    def _pixel(self, point: Point) -> QPointF:
        return QPointF(*point) * self.scale

    def _ghost_radius(self, route: Route) -> float:
        return max(route.radius * self.scale, scaled(LEAST_RADIUS)) if route.radius else 4

    def _labels(self, overlay: Overlay) -> Iterator[tuple[QPixmap, QPointF]]:
        match overlay:
            case Tag():
                yield pill(overlay.text, overlay.tone, self.ratio, size=overlay.size), self._pixel(overlay.at)
            case Route() if overlay.label and overlay.points:
                label = pill(overlay.label, "harm" if overlay.faulty else "accent", self.ratio)
                end = overlay.points[-1]
                # Above the ghost if the way comes up to it, so that it never covers the way.
                side = -1 if overlay.points[-2:][0][1] > end[1] else 1
                below = self._pixel(end) + QPointF(0, side * (self._ghost_radius(overlay) + scaled(15)))
                yield (
                    label,
                    self._kept_in_view(label, below) if self.view.contains(self._pixel(end)) else below,
                )
            case Ring() if overlay.label and overlay.metres * self.scale >= _SMALLEST_LABELLED_RING:
                label = pill(overlay.label, "accent" if overlay.chosen else "muted", self.ratio, size=11)
                turns = (0, 180, 45, 315, 135, 225, 90, 270)
                places = (self._pixel(geometry.ahead(overlay.centre, turn, overlay.metres)) for turn in turns)
                in_view = next((one for one in places if self.view.contains(centred(label, one))), None)
                if in_view is not None:
                    yield label, in_view
            case Frame() if overlay.label:
                label = pill(overlay.label, "party", self.ratio, size=11)
                half = label.deviceIndependentSize() / 2
                yield label, self._pixel(overlay.box[:2]) + QPointF(half.width() + 5, half.height() + 5)

    def _kept_in_view(self, label: QPixmap, centre: QPointF) -> QPointF:
        half = label.deviceIndependentSize() / 2
        room = self.view.adjusted(half.width(), half.height(), -half.width(), -half.height())
        return QPointF(
            min(max(centre.x(), room.left()), room.right()), min(max(centre.y(), room.top()), room.bottom())
        )

    def _draw_lines(self, painter: QPainter, sides: Iterable[tuple[Point, Point]], shade: QColor) -> None:
        lines = [QLineF(self._pixel(start), self._pixel(end)) for start, end in sides]
        for line in (pen(faded(ground_colours().halo, 0.8), 4.5, cap=FLAT), pen(shade, 2, cap=FLAT)):
            painter.setPen(line)
            painter.drawLines(lines)

    def _draw_route(self, painter: QPainter, route: Route) -> None:
        colours = ground_colours()
        shade = colour("harm") if route.faulty else QColor(colours.route)
        points = polygon(route.points, self.scale).toList()
        end = points[-1]
        radius = self._ghost_radius(route)
        if route.radius and len(points) > 1:
            last = QLineF(end, points[-2])
            points[-1] = last.pointAt(min(1, radius / max(1, last.length())))
        way = QPainterPath()
        way.addPolygon(points)
        _stroke(painter, way, pen(shade, 2.5, (0.1, 2.2) if route.faulty else ()))
        painter.setPen(NO_PEN)
        painter.setBrush(shade)
        for corner in points[:-1]:
            painter.drawEllipse(corner, 3.5, 3.5)
        ghost = QPainterPath()
        ghost.addEllipse(end, radius, radius)
        painter.fillPath(ghost, faded(shade, 0.28 if route.radius else 1))
        _stroke(painter, ghost, pen(shade, 2))
        if route.radius and route.facing is not None:
            painter.fillPath(nose(radius, route.facing).translated(end).subtracted(ghost), shade)
        if route.faulty and route.radius:
            arm = radius * 0.38
            painter.setPen(pen(shade, 2))
            painter.drawLines([QLineF(-arm, y, arm, -y).translated(end) for y in (arm, -arm)])

    def _draw_patch(self, painter: QPainter, patch: Patch) -> None:
        shade = colour("harm")
        path = QPainterPath()
        path.addPolygon(polygon(patch.points, self.scale))
        path.closeSubpath()
        painter.fillPath(path, faded(shade, 0.26 if patch.look == "aimed" else 0.1))
        if patch.look == "past":
            painter.strokePath(path, pen(faded(shade, 0.6), 1.2))
        else:
            _stroke(painter, path, pen(shade, 2.2, (0.1, 2.2) if patch.look == "faulty" else ()))

    def _draw_ring(self, painter: QPainter, ring: Ring, area: QRectF) -> None:
        """As short straight lines, and only those in the area: a large dashed circle is slow to draw."""
        radius = ring.metres * self.scale
        centre = self._pixel(ring.centre)
        count = 2 * max(20, round(math.pi * radius / _RING_STEP))
        step = math.tau / count
        towards = area.center() - centre
        distance = math.hypot(towards.x(), towards.y())
        reach = math.hypot(area.width(), area.height()) / 2 + _RING_STEP
        if abs(distance - radius) > reach:
            return
        middle = round(math.atan2(towards.y(), towards.x()) / step)
        either_way = math.ceil(math.asin(reach / distance) / step) + 1 if reach < distance else count // 2
        x = centre.x()
        y = centre.y()
        lines = [
            QLineF(
                x + radius * math.cos(at * step),
                y + radius * math.sin(at * step),
                x + radius * math.cos((at + 1) * step),
                y + radius * math.sin((at + 1) * step),
            )
            for at in range(middle - either_way, middle + either_way)
            if ring.chosen or at % 2
        ]
        painter.setPen(
            pen(
                faded(ground_colours().route, 1 if ring.chosen else 0.75),
                1.8 if ring.chosen else 1.2,
                cap=FLAT,
            )
        )
        painter.drawLines(lines)

    def _draw_shading(self, painter: QPainter, shading: Shading, area: QRectF) -> None:
        colours = ground_colours()
        side = shading.cell * self.scale
        gap = 1 if side > 8 else 0
        shades = [faded(colours.favour, 0.14 + 0.05 * level) for level in range(11)]
        dot = faded(colours.ink, 0.35)
        left, top, right, bottom = box_of(area, 1).grown(side)
        with kept(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for (across, down), strength in shading.places:
                x = across * self.scale
                y = down * self.scale
                if not (left < x < right and top < y < bottom):
                    continue
                if strength is None:
                    painter.fillRect(QRectF(x - 1, y - 1, 2, 2), dot)
                else:
                    cell = QRectF(x - side / 2, y - side / 2, side - gap, side - gap)
                    painter.fillRect(cell, shades[round(10 * min(1, max(0, strength)))])

    def _glow_radius(self, heat: Heat) -> float:
        """In pixels. It shows round a token however far off the view is."""
        return max(heat.metres * self.scale, 2.2 * scaled(LEAST_RADIUS))

    def _draw_heat(self, painter: QPainter, heat: Heat) -> None:
        radius = self._glow_radius(heat)
        painter.setPen(NO_PEN)
        for at, strength in heat.places:
            glow = QRadialGradient(self._pixel(at), radius)
            for stop, share in ((0, 0.8), (0.5, 0.5), (1, 0)):
                glow.setColorAt(stop, faded(colour("harm"), share * strength))
            painter.setBrush(glow)
            painter.drawEllipse(self._pixel(at), radius, radius)

    def _draw_ping(self, painter: QPainter, centre: QPointF) -> None:
        colours = ground_colours()
        with kept(painter):
            for lag in (0, 0.5) if self.ripple < 1 else ():
                spread = (self.ripple * 3 + lag) % 1
                wave = QPainterPath()
                wave.addEllipse(centre, 14 + spread * (_PING_REACH - 16), 14 + spread * (_PING_REACH - 16))
                painter.setOpacity(1 - spread)
                _stroke(painter, wave, pen(colours.route, 3.5))
        mark = QPainterPath()
        mark.addEllipse(centre, 14, 14)
        mark.addEllipse(centre, 2, 2)
        _stroke(painter, mark, pen(colours.route, 3.5))


def _stroke(painter: QPainter, path: QPainterPath, line: QPen) -> None:
    """Draws a line with a halo, so that it shows on any picture."""
    painter.strokePath(path, pen(faded(ground_colours().halo, 0.55), line.widthF() + 2.5))
    painter.strokePath(path, line)
