"""The Playtest screen's charts. Each also says its numbers in words, for screen readers."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.analysis.tally import Estimate, Tally
from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.playtest.studies import Reading
from cran_desktop.views.kit import CENTRED, LEFT, RIGHT, rounded, set_tip, smooth_painter, write
from cran_desktop.views.kit.theme import blend, colour, font, scaled

MOST_COLUMNS = 25


def _write(
    painter: QPainter,
    room: QRectF,
    text: str,
    ink: str = "muted",
    align: Qt.AlignmentFlag = CENTRED,
    bold: bool = False,
) -> None:
    write(painter, room, text, font(12, bold=bold), ink, align)


def _around(x: float, y: float) -> QRectF:
    return QRectF(x - scaled(90) / 2, y - scaled(9), scaled(90), scaled(18))


def _rule(painter: QPainter, start: QPointF, end: QPointF, ink: str, dashed: bool = False) -> None:
    painter.setPen(QPen(colour(ink), 1, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.drawLine(start, end)


def _label(reading: Reading) -> str:
    return reading.variant.label + (" (now)" if reading.variant.current else "")


def _dullness(reading: Reading) -> float:
    return -1 if reading.variant.current else abs(reading.chance.share - 0.5)


def _spoken(readings: Sequence[Reading]) -> str:
    return "; ".join(f"{one.variant.label}: {one.chance}" for one in readings)


class _Chart(QWidget):
    """`spots` are places along it, each with the tooltip that is shown near there."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.spots: list[tuple[float, str]] = []

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.spots:
            set_tip(self, min(self.spots, key=lambda spot: abs(spot[0] - event.x()))[1])
        return super().event(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(240), scaled(150))

    def _axes(self, painter: QPainter, top_share: float, steps: int) -> QRectF:
        """Draws a scale of shares, and returns the room inside it."""
        plot = QRectF(self.rect()).adjusted(scaled(44), scaled(20), -scaled(8), -scaled(24))
        for step in range(steps + 1):
            y = round(plot.bottom() - plot.height() * step / steps) + 0.5
            _rule(painter, QPointF(plot.left(), y), QPointF(plot.right(), y), "border")
            _write(
                painter,
                QRectF(0, y - scaled(9), scaled(38), scaled(18)),
                percent(top_share * step / steps),
                align=RIGHT,
            )
        return plot


class RoundsChart(_Chart):
    """How many of the fights ended in each round."""

    def __init__(self) -> None:
        super().__init__("Rounds that a fight takes")
        self.columns: list[tuple[str, float]] = []

    def show_tally(self, tally: Tally) -> None:
        # The rare long fights share the last column, so that they do not squeeze the rest.
        last = tally.rounds_within(0.995)
        width = ceil(last / MOST_COLUMNS) or 1
        starts = range(1, last + 1, width)
        counts = [0] * len(starts)
        for rounds, count in tally.rounds.items():
            counts[min((rounds - 1) // width, len(counts) - 1)] += count
        names = [f"{start}–{start + width - 1}" if width > 1 else str(start) for start in starts]
        if max(tally.rounds, default=0) >= starts.start + len(starts) * width:
            names[-1] = f"{starts[-1]}+"
        self.columns = [(name, count / tally.fights) for name, count in zip(names, counts, strict=True)]
        self.setAccessibleDescription(
            "; ".join(f"round {name}: {percent(share)}" for name, share in self.columns)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        highest = max((share for _, share in self.columns), default=0.2)
        step = 0.05 if highest <= 0.25 else 0.1 if highest <= 0.5 else 0.25
        steps = ceil(highest / step)
        with smooth_painter(self) as painter:
            plot = self._axes(painter, steps * step, steps)
            pitch = plot.width() / max(1, len(self.columns))
            every = ceil(scaled(8 + 8 * max((len(name) for name, _ in self.columns), default=1)) / pitch)
            self.spots = []
            for at, (name, share) in enumerate(self.columns):
                middle = plot.left() + pitch * (at + 0.5)
                height = plot.height() * share / (steps * step)
                self.spots.append((middle, f"{percent(share)} end in round {name}."))
                width = min(pitch - 2, scaled(56))
                painter.fillPath(
                    rounded(QRectF(middle - width / 2, plot.bottom() - height, width, height), 2),
                    colour("accent"),
                )
                if (len(self.columns) - 1 - at) % every == 0:
                    _write(painter, _around(middle, plot.bottom() + scaled(13)), name)


class Curve(_Chart):
    """A chance against a number, with its margin of error as a band."""

    def __init__(self) -> None:
        super().__init__("Chance to win")
        self.readings: list[Reading] = []

    def show_readings(self, readings: Sequence[Reading]) -> None:
        self.readings = sorted(readings, key=lambda one: one.variant.position or 0)
        self.setAccessibleDescription(_spoken(self.readings))
        self.spots = []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            plot = self._axes(painter, 1, 4)
            even = round(plot.center().y()) + 0.5
            _rule(painter, QPointF(plot.left(), even), QPointF(plot.right(), even), "muted", dashed=True)
            _write(
                painter,
                QRectF(plot.left() + scaled(4), even, scaled(90), scaled(20)),
                "even fight",
                align=LEFT,
            )
            if self.readings:
                self._plot(painter, plot)

    def _plot(self, painter: QPainter, plot: QRectF) -> None:
        positions = [one.variant.position or 0 for one in self.readings]
        span = positions[-1] - positions[0]
        inset = scaled(40)
        xs = [
            plot.left() + inset + (plot.width() - 2 * inset) * ((at - positions[0]) / span if span else 0.5)
            for at in positions
        ]

        def points(shares: Sequence[float]) -> list[QPointF]:
            return [
                QPointF(x, plot.bottom() - plot.height() * share) for x, share in zip(xs, shares, strict=True)
            ]

        lows, highs = zip(*(one.chance.bounds for one in self.readings), strict=True)
        band = colour("party")
        band.setAlphaF(0.2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(band)
        painter.drawPolygon(QPolygonF(points(highs) + points(lows)[::-1]))
        line = points([one.chance.share for one in self.readings])
        painter.setPen(QPen(colour("party"), 2))
        painter.drawPolyline(QPolygonF(line))
        self.spots = [
            (point.x(), f"{_label(one)}: {one.chance}")
            for one, point in zip(self.readings, line, strict=True)
        ]
        labelled: list[float] = []
        # Where labels would overlap, those of today's value and of the evenest fight win.
        for reading, point in sorted(
            zip(self.readings, line, strict=True), key=lambda pair: _dullness(pair[0])
        ):
            current = reading.variant.current
            painter.setPen(QPen(colour("card"), 2))
            painter.setBrush(colour("accent" if current else "party"))
            painter.drawEllipse(point, scaled(7 if current else 5), scaled(7 if current else 5))
            if all(abs(point.x() - x) >= scaled(44) for x in labelled):
                labelled.append(point.x())
                above = point.y() - scaled(15)
                below = plot.bottom() + scaled(13)
                _write(painter, _around(point.x(), above), percent(reading.chance.share), "text", bold=True)
                _write(painter, _around(point.x(), below), _label(reading), "accent" if current else "muted")


@dataclass(frozen=True)
class Bar:
    label: str
    detail: str
    chance: Estimate
    marked: bool


class Bars(_Chart):
    """Chances from the best down, each with its margin of error as a whisker."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.bars: list[Bar] = []

    def show_readings(self, readings: Sequence[Reading], current_is: str) -> None:
        ranked = sorted(readings, key=lambda one: -one.chance.share)
        self.bars = []
        for reading in ranked:
            variant = reading.variant
            name = f"{variant.label} ({current_is})" if variant.current else variant.label
            self.bars.append(Bar(name, variant.detail, reading.chance, variant.current))
        self.setAccessibleDescription(_spoken(ranked))
        self.updateGeometry()
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(400), scaled(26) * (len(self.bars) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        pitch = scaled(26)
        gap = scaled(14)
        with smooth_painter(self) as painter:
            painter.setFont(font(12, bold=True))
            metrics = painter.fontMetrics()
            labels = min(
                self.width() * 0.36, max(metrics.horizontalAdvance(one.label) for one in self.bars) + gap
            )
            details = min(self.width() * 0.3, max(metrics.horizontalAdvance(one.detail) for one in self.bars))
            left = labels + details + gap
            width = self.width() - left - scaled(92)
            _write(painter, _around(left + width / 2, pitch / 2), "even fight")
            for at, bar in enumerate(self.bars, 1):
                top = at * pitch
                ink = "accent" if bar.marked else "text"
                _write(
                    painter, QRectF(0, top, labels - gap / 2, pitch), bar.label, ink, LEFT, bold=bar.marked
                )
                _write(painter, QRectF(labels, top, details, pitch), bar.detail, align=LEFT)
                _write(painter, QRectF(left + width, top, scaled(84), pitch), str(bar.chance), ink, RIGHT)
                self._paint_bar(painter, QRectF(left, top + scaled(6), width, pitch - scaled(12)), bar)
            middle = round(left + width / 2) + 0.5
            _rule(
                painter,
                QPointF(middle, pitch),
                QPointF(middle, pitch * (len(self.bars) + 1)),
                "muted",
                dashed=True,
            )

    def _paint_bar(self, painter: QPainter, track: QRectF, bar: Bar) -> None:
        painter.fillPath(rounded(track, 3), colour("raised"))
        filled = QRectF(track.left(), track.top(), track.width() * bar.chance.share, track.height())
        painter.fillPath(
            rounded(filled, 3), blend(colour("card"), colour("accent" if bar.marked else "party"), 0.7)
        )
        low, high = (
            QPointF(track.left() + track.width() * end, track.center().y()) for end in bar.chance.bounds
        )
        _rule(painter, low, high, "text")
