"""Strips: pieces of a page that are never cut, and the text and shapes in them. Lengths are in points."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
    QTextLayout,
    QTextOption,
)

from cran_desktop.exchange.notes import Run
from cran_desktop.views.kit.styled_text import char_format, qt_length
from cran_desktop.views.kit.theme import FONT_FAMILY, LIGHT, load_fonts

Paint = Callable[[QPainter], object]
Align = Literal["left", "centre", "right"]
PAPER = LIGHT
# Fonts come in whole pixels, and these are the same on every screen and printer.
PIXELS_A_POINT = 10
# So that no line begins with the number that ends a term, as in "Archery 5," or "DEF −2."
_BEFORE_A_NUMBER = re.compile(r" (?=[+−]?\d+(?:[,.;)]|$))")
_ALIGNMENT = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


@dataclass(frozen=True)
class Strip:
    """A piece of a page that is never cut.

    At the top of a column its `gap` is dropped and its `header` repeated.
    `keep` holds it to the next strip. A `spare` one is not worth another page.
    """

    height: float
    marks: tuple[tuple[float, float, Paint], ...] = ()
    keep: bool = False
    gap: float = 0
    header: "Strip | None" = None
    spare: bool = False

    def at(self, x: float, y: float = 0) -> "Strip":
        marks = tuple((left + x, top + y, paint) for left, top, paint in self.marks)
        return replace(self, height=self.height + y, marks=marks)

    def paint(self, painter: QPainter) -> None:
        for x, y, paint in self.marks:
            painter.save()
            painter.translate(x, y)
            paint(painter)
            painter.restore()


def drawn(height: float, paint: Paint) -> Strip:
    return Strip(height, ((0, 0, paint),))


def layered(*strips: Strip) -> Strip:
    height = max((strip.height for strip in strips), default=0)
    return Strip(height, tuple(mark for strip in strips for mark in strip.marks))


def stacked(strips: Iterable[Strip]) -> Strip:
    placed = []
    y = 0.0
    for strip in strips:
        placed.append(strip.at(0, y + strip.gap))
        y = placed[-1].height
    return layered(*placed)


def kept(strips: list[Strip], ends: int) -> list[Strip]:
    """A break may not part the first `ends` strips, nor the last."""
    last = len(strips) - 1
    return [
        replace(strip, keep=index < last and (index < ends - 1 or index > last - ends))
        for index, strip in enumerate(strips)
    ]


def box(rect: QRectF, edge: str = "", fill: str = "", radius: float = 0, weight: float = 0.6) -> Strip:
    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(edge), weight) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect, radius, radius)

    return drawn(rect.bottom(), paint)


def stroke(start: QPointF, end: QPointF, ink: str, weight: float) -> Strip:
    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(ink), weight, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
        painter.drawLine(start, end)

    return drawn(max(start.y(), end.y()), paint)


def rule(width: float, ink: str = PAPER.border, weight: float = 0.5) -> Strip:
    return stroke(QPointF(), QPointF(width, 0), ink, weight)


@dataclass(frozen=True)
class TextStyle:
    """How some text is printed. `size` and `leading` are in points."""

    size: float
    leading: float
    ink: str = PAPER.text
    bold: bool = False

    def width_of(self, text: str) -> float:
        return QFontMetricsF(_font(self.size, self.bold)).horizontalAdvance(text) / PIXELS_A_POINT

    def fitted(self, text: str, width: float, smallest: float) -> "TextStyle":
        """Smaller, if that keeps the text on one line."""
        share = max(smallest / self.size, min(1, 0.97 * width / max(1, self.width_of(text))))
        return replace(self, size=self.size * share)


BODY = TextStyle(8.5, 11.5)
STRONG = replace(BODY, bold=True)
SMALL = TextStyle(7, 9, PAPER.muted)


@cache
def _font(size: float, bold: bool) -> QFont:
    load_fonts()
    font = QFont(FONT_FAMILY, weight=QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setPixelSize(int(size * PIXELS_A_POINT))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Qt cannot tell a PDF which letter an alternative glyph stands for, so it could not be copied or found.
    font.setFeature(QFont.Tag("calt"), 0)
    return font


def lines(text: str, style: TextStyle, width: float, align: Align = "left", lead: str = "") -> list[Strip]:
    """One paragraph, a strip for each line. The `lead` comes first, in bold."""
    lead = " ".join(lead.split())
    text = _BEFORE_A_NUMBER.sub("\N{NO-BREAK SPACE}", " ".join(text.split()))
    runs = [Run(lead, ("strong",)), Run(f" {text}".rstrip())] if lead else [Run(text)]
    return styled_lines(runs, style, width, align)


def styled_lines(runs: Sequence[Run], style: TextStyle, width: float, align: Align = "left") -> list[Strip]:
    """One paragraph of styled text, a strip for each line."""
    layout = QTextLayout("".join(run.text for run in runs), _font(style.size, style.bold))
    option = QTextOption(_ALIGNMENT[align])
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.setFormats(list(_formats(runs)))
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * PIXELS_A_POINT)
    layout.endLayout()
    count = layout.lineCount()
    return [drawn(style.leading, partial(_paint_line, layout, index, style)) for index in range(count)]


def _formats(runs: Sequence[Run]) -> Iterator[QTextLayout.FormatRange]:
    start = 0
    for run in runs:
        if run.styles:
            styled = QTextLayout.FormatRange()
            styled.start = start
            styled.length = qt_length(run.text)
            styled.format = char_format(run.styles)
            yield styled
        start += qt_length(run.text)


def text(words: str, style: TextStyle, width: float, align: Align = "left") -> Strip:
    return stacked(lines(words, style, width, align))


def _paint_line(layout: QTextLayout, index: int, style: TextStyle, painter: QPainter) -> None:
    """By its baseline, which a taller font for another script does not move."""
    line = layout.lineAt(index)
    painter.translate(0, 0.76 * style.leading)
    painter.scale(1 / PIXELS_A_POINT, 1 / PIXELS_A_POINT)
    painter.setPen(QColor(style.ink))
    line.draw(painter, QPointF(0, -line.ascent()))
