"""The Playtest screen's charts. Each also says its numbers in words, for screen readers."""

from collections.abc import Sequence
from heapq import nlargest
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.playtest.details import RoundShares
from cran_desktop.viewmodels.playtest.studies import VariantResult
from cran_desktop.views.kit import CENTRED, LEFT, RIGHT, Pane, rounded, set_tip, smooth_painter, write
from cran_desktop.views.kit.theme import blend, colour, font, scaled

Results = tuple[VariantResult, ...]
MOST_SPOKEN = 200
_MOST_MEASURED = 50


def _write(
    painter: QPainter,
    room: QRectF,
    text: str,
    ink: str = "muted",
    align: Qt.AlignmentFlag = CENTRED,
    bold: bool = False,
) -> None:
    write(painter, room, text, font(12, bold=bold), ink, align)


def _room_around(x: float, y: float) -> QRectF:
    """Room for a short label, centred on a point."""
    return QRectF(x - scaled(90) / 2, y - scaled(9), scaled(90), scaled(18))


def _draw_line(painter: QPainter, start: QPointF, end: QPointF, ink: str, dashed: bool = False) -> None:
    painter.setPen(QPen(colour(ink), 1, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.drawLine(start, end)


def _spoken(results: Results) -> str:
    return "; ".join(
        f"{one.label}: {one.chance}, a death {one.a_death.brief}" for one in results[:MOST_SPOKEN]
    )


class _Chart(QWidget):
    """The base of the charts. `tips` are places along it, each with the tooltip that is shown near there."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.tips: list[tuple[float, str]] = []

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.tips:
            _, nearest = min(self.tips, key=lambda tip: abs(tip[0] - event.x()))
            set_tip(self, nearest)
        return super().event(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(240), scaled(150))

    def _draw_scale(self, painter: QPainter, top_share: float, steps: int, lines_below: int = 1) -> QRectF:
        """Draws a scale of shares, and returns the room inside it."""
        plot = QRectF(self.rect()).adjusted(scaled(44), scaled(20), -scaled(8), -scaled(4 + 20 * lines_below))
        for step in range(steps + 1):
            y = round(plot.bottom() - plot.height() * step / steps) + 0.5
            _draw_line(painter, QPointF(plot.left(), y), QPointF(plot.right(), y), "border")
            room = QRectF(0, y - scaled(9), scaled(38), scaled(18))
            _write(painter, room, percent(top_share * step / steps), align=RIGHT)
        return plot


class RoundsChart(_Chart, Pane[RoundShares]):
    """How many of the fights ended in each round."""

    def __init__(self) -> None:
        super().__init__("Rounds that a fight takes")
        self.columns: RoundShares = ()

    def redraw(self, state: RoundShares) -> None:
        self.columns = state
        self.setAccessibleDescription("; ".join(f"round {name}: {percent(share)}" for name, share in state))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        highest = max((share for _, share in self.columns), default=0.2)
        step = next(step for step in (0.05, 0.1, 0.25) if highest <= 5 * step)
        steps = ceil(highest / step)
        with smooth_painter(self) as painter:
            plot = self._draw_scale(painter, steps * step, steps)
            pitch = plot.width() / max(1, len(self.columns))
            width = min(pitch - 2, scaled(56))
            longest_name = max((len(name) for name, _ in self.columns), default=1)
            named_every = ceil(scaled(8 + 8 * longest_name) / pitch)
            self.tips = []
            for number, (name, share) in enumerate(self.columns):
                middle = plot.left() + pitch * (number + 0.5)
                height = plot.height() * share / (steps * step)
                self.tips.append((middle, f"{percent(share)} end in round {name}."))
                column = QRectF(middle - width / 2, plot.bottom() - height, width, height)
                painter.fillPath(rounded(column, 2), colour("accent"))
                if (len(self.columns) - 1 - number) % named_every == 0:
                    _write(painter, _room_around(middle, plot.bottom() + scaled(13)), name)


class CurveChart(_Chart, Pane[Results]):
    """A chance against a number, with its range over tactics and their margins of error as a band.

    Under each number is the chance of a death.
    """

    def __init__(self) -> None:
        super().__init__("Chance to win")
        self.results: Results = ()

    def redraw(self, state: Results) -> None:
        self.results = state
        self.setAccessibleDescription(_spoken(state))
        self.tips = []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            plot = self._draw_scale(painter, 1, 4, lines_below=2)
            even = round(plot.center().y()) + 0.5
            _draw_line(painter, QPointF(plot.left(), even), QPointF(plot.right(), even), "muted", dashed=True)
            _write(
                painter,
                QRectF(plot.left() + scaled(4), even, scaled(90), scaled(20)),
                "even fight",
                align=LEFT,
            )
            if self.results:
                self._draw_band(painter, plot)
                self._draw_curve(painter, plot)
                heading = QRectF(0, plot.bottom() + scaled(24), scaled(56), scaled(18))
                _write(painter, heading, "A death", "harm", LEFT)

    def _points(self, plot: QRectF, shares: Sequence[float]) -> list[QPointF]:
        """A point for each result, at the height of its share."""
        positions = [one.position or 0 for one in self.results]
        span = positions[-1] - positions[0]
        inset = scaled(40)
        points = []
        for position, share in zip(positions, shares, strict=True):
            along = (position - positions[0]) / span if span else 0.5
            x = plot.left() + inset + (plot.width() - 2 * inset) * along
            points.append(QPointF(x, plot.bottom() - plot.height() * share))
        return points

    def _draw_band(self, painter: QPainter, plot: QRectF) -> None:
        lows = self._points(plot, [one.chance.bounds[0] for one in self.results])
        highs = self._points(plot, [one.chance.bounds[1] for one in self.results])
        band = colour("party")
        band.setAlphaF(0.2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(band)
        painter.drawPolygon(QPolygonF([*highs, *reversed(lows)]))

    def _draw_curve(self, painter: QPainter, plot: QRectF) -> None:
        points = self._points(plot, [one.chance.share for one in self.results])
        painter.setPen(QPen(colour("party"), 2))
        painter.drawPolyline(QPolygonF(points))
        dots = list(zip(self.results, points, strict=True))
        self.tips = [
            (point.x(), f"{result.label}: {result.chance.in_full}; a death {result.a_death.brief}")
            for result, point in dots
        ]

        # Where labels would overlap, those of today's value and of the evenest fight win.
        dots.sort(key=lambda dot: (not dot[0].current, abs(dot[0].chance.share - 0.5)))
        labelled: list[float] = []
        for result, point in dots:
            radius = scaled(7 if result.current else 5)
            painter.setPen(QPen(colour("card"), 2))
            painter.setBrush(colour("accent" if result.current else "party"))
            painter.drawEllipse(point, radius, radius)
            if all(abs(point.x() - x) >= scaled(56) for x in labelled):
                labelled.append(point.x())
                above = _room_around(point.x(), point.y() - scaled(15))
                below = _room_around(point.x(), plot.bottom() + scaled(13))
                _write(painter, above, result.chance.brief, "text", bold=True)
                _write(painter, below, result.label, "accent" if result.current else "muted")
                _write(painter, below.translated(0, scaled(20)), result.a_death.brief, "harm")


class BarChart(_Chart, Pane[Results]):
    """Chances as a list of bars, each with a whisker like that band. Only those in sight are painted."""

    def __init__(self) -> None:
        super().__init__("Chance to win")
        self.results: Results = ()
        self._widest_label = 0
        self._widest_detail = 0

    def redraw(self, state: Results) -> None:
        self.results = state
        self._widest_label = _widest([one.label for one in state])
        self._widest_detail = _widest([one.detail for one in state])
        self.setAccessibleDescription(_spoken(state))
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(400), scaled(26) * (len(self.results) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.results:
            return
        pitch = scaled(26)
        gap = scaled(14)
        labels = min(self.width() * 0.36, self._widest_label + gap)
        details = min(self.width() * 0.3, self._widest_detail)
        chances = scaled(84)  # Before the bars, so that they stay near the names in a wide window.
        left = labels + details + chances + gap
        width = self.width() - left - gap
        first = max(0, event.rect().top() // pitch - 1)  # The heading takes the first row.
        in_sight = self.results[first : event.rect().bottom() // pitch]
        with smooth_painter(self) as painter:
            _write(painter, _room_around(left + width / 2, pitch / 2), "even fight")
            for row, result in enumerate(in_sight, first + 1):
                top = row * pitch
                ink = "accent" if result.current else "text"
                _write(
                    painter, QRectF(0, top, labels - gap / 2, pitch), result.label, ink, LEFT, result.current
                )
                _write(painter, QRectF(labels, top, details, pitch), result.detail, align=LEFT)
                _write(painter, QRectF(labels + details, top, chances, pitch), str(result.chance), ink, RIGHT)
                _draw_bar(painter, QRectF(left, top + scaled(6), width, pitch - scaled(12)), result)
            middle = round(left + width / 2) + 0.5
            bottom = pitch * (len(self.results) + 1)
            _draw_line(painter, QPointF(middle, pitch), QPointF(middle, bottom), "muted", dashed=True)


def _widest(texts: list[str]) -> int:
    """The width of the widest text. Of thousands, only the longest are measured."""
    metrics = QFontMetrics(font(12, bold=True))
    return max(map(metrics.horizontalAdvance, nlargest(_MOST_MEASURED, texts, key=len)), default=0)


def _draw_bar(painter: QPainter, track: QRectF, result: VariantResult) -> None:
    painter.fillPath(rounded(track, 3), colour("raised"))
    filled = QRectF(track.left(), track.top(), track.width() * result.chance.share, track.height())
    fill = blend(colour("card"), colour("accent" if result.current else "party"), 0.7)
    painter.fillPath(rounded(filled, 3), fill)
    low, high = (
        QPointF(track.left() + track.width() * end, track.center().y()) for end in result.chance.bounds
    )
    _draw_line(painter, low, high, "text")
