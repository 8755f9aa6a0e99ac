"""Bars: how full something is, and how chances divide."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.core.formatting import percents, plain
from cran_desktop.views.kit.painting import CENTRED, rounded, smooth_painter, text_width, write
from cran_desktop.views.kit.text import set_tip
from cran_desktop.views.kit.theme import colour, font, look, scaled

_Pieces = tuple[tuple[str, str, float, str], ...]  # Each with its name, percentage, chance and colour name.


class _Bar(QWidget):
    def __init__(self, name: str = "") -> None:
        super().__init__()
        self._name = name
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def _describe(self, text: str) -> None:
        self.setAccessibleName(f"{self._name}: {text}" if self._name else text)
        set_tip(self, text)
        self.update()


class Meter(_Bar):
    """A bar filled up to a value, with labelled marks along it."""

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.value = 0.0
        self.maximum = 1.0
        self._colour = "accent"
        self._marks: list[tuple[float, str]] = []

    def set_value(
        self,
        value: float,
        maximum: float,
        marks: Iterable[tuple[float, str]] = (),
        colour_name: str = "accent",
    ) -> None:
        """Fills the bar. A mark is its place and its whole text, such as (25, "wounded at 25")."""
        had_marks = bool(self._marks)
        self.value = value
        self.maximum = maximum
        self._marks = sorted(marks)
        self._colour = colour_name
        self._describe(", ".join([f"{plain(value)} of {plain(maximum)}", *(text for _, text in self._marks)]))
        if bool(self._marks) != had_marks:
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(scaled(120), scaled(30 if self._marks else 7))

    def _x_of(self, value: float) -> float:
        return self.width() * min(1, max(0, value / self.maximum)) if self.maximum > 0 else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRectF(0, 0, self.width(), scaled(11 if self._marks else 7))
        with smooth_painter(self) as painter:
            painter.fillPath(rounded(bar, scaled(4)), colour("track"))
            painter.setClipRect(QRectF(0, 0, self._x_of(self.value), bar.height()))
            painter.fillPath(rounded(bar, scaled(4)), colour(self._colour))
            painter.setClipping(False)
            face = font(12)
            free_until = float(self.width())
            for value, text in reversed(self._marks):
                if 0 < value < self.maximum:
                    painter.fillRect(QRectF(round(self._x_of(value)) - 1, 0, 2, bar.height()), colour("text"))
                width = text_width(text, face) + 1
                left = min(max(0, self._x_of(value) - width / 2), free_until - width)
                if left >= 0:
                    below = QRectF(left, bar.bottom(), width, self.height() - bar.bottom())
                    write(painter, below, text, face, "muted", CENTRED)
                    free_until = left - scaled(8)


class OddsBar(_Bar):
    """The chances of outcomes, side by side. Colour names: miss, defended, shield, hit.

    The percentages add up to 100. That of the `main` part, by default the last, is rounded as it is elsewhere.
    """

    def __init__(self, name: str = "", main: int = -1) -> None:
        super().__init__(name)
        self._main = main
        self.parts: list[tuple[str, Fraction | float, str]] = []
        self._pieces: _Pieces = ()

    def set_parts(self, parts: Iterable[tuple[str, Fraction | float, str]]) -> None:
        self.parts = [part for part in parts if part[1]]
        shares = percents([chance for _, chance, _ in self.parts], self._main)
        self._pieces = tuple(
            (name, share, float(chance), fill)
            for (name, chance, fill), share in zip(self.parts, shares, strict=True)
        )
        self._describe(", ".join(f"{name} {share}" for name, share, _, _ in self._pieces))

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = _odds_picture(self._pieces, self.width(), self.height(), self.devicePixelRatioF(), look())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)


@lru_cache(maxsize=48)
def _odds_picture(pieces: _Pieces, width: int, height: int, ratio: float, _look: object) -> QPixmap:
    """A bar of odds. The same few come up in turn after turn of a fight."""
    picture = QPixmap(QSize(width, height) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    outline = rounded(QRectF(0, 0, width, height), scaled(4))
    face = font(11, bold=True)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if round(width * sum(chance for _, _, chance, _ in pieces)) < width:
            painter.fillPath(outline, colour("track"))
        start = 0.0
        for name, share, chance, colour_name in pieces:
            end = start + chance * width
            # The gap tells the parts apart for those who cannot tell their colours apart.
            piece = QRectF(round(start), 0, max(1, round(end) - round(start) - 1), height)
            painter.setClipRect(piece)
            painter.fillPath(outline, colour(colour_name))
            _draw_first_that_fits(painter, piece, face, f"{name} {share}", share)
            start = end
    return picture


def _draw_first_that_fits(painter: QPainter, room: QRectF, face: QFont, *texts: str) -> None:
    for text in texts:
        if text_width(text, face) + 4 <= room.width():
            write(painter, room, text, face, "on_fill", CENTRED)
            return


class Legend(_Bar):
    """A line that says what each colour means, from (label, colour name) pairs."""

    def __init__(self) -> None:
        super().__init__("Legend")
        self.set_entries([])

    def set_entries(self, entries: Iterable[tuple[str, str]]) -> None:
        self._entries = list(entries)
        self._describe(", ".join(name for name, _ in self._entries))
        self.updateGeometry()

    def _widths(self) -> list[int]:
        face = font(12)
        return [text_width(name, face) + scaled(26) for name, _ in self._entries]

    def sizeHint(self) -> QSize:
        return QSize(sum(self._widths()), scaled(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0
        side = scaled(9)
        face = font(12)
        with smooth_painter(self) as painter:
            for (name, colour_name), width in zip(self._entries, self._widths(), strict=True):
                painter.fillPath(
                    rounded(QRectF(left, (self.height() - side) / 2, side, side), 2), colour(colour_name)
                )
                write(painter, QRectF(left + scaled(13), 0, width, self.height()), name, face, "muted")
                left += width
