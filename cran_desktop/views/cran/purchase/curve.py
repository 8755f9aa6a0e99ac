"""What each level of a skill costs, as bars."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.viewmodels.cran.purchase.detail import CurveState
from cran_desktop.views.kit import CENTRED, Pane, rounded, set_tip, smooth_painter
from cran_desktop.views.kit.theme import blend, colour, font, scaled


def _short(cost: int) -> str:
    """A cost in few enough letters to stand over its bar, such as "14k"."""
    for size, letter in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if cost >= 10 * size:
            return f"{cost // size}{letter}"
    return str(cost)


class CostCurve(QWidget, Pane[CurveState]):
    """A bar for each level: those owned, those in the basket and those ahead."""

    def __init__(self) -> None:
        super().__init__()
        self.costs: dict[int, int] = {}
        self._owned = 0
        self._level = 0
        self.setAccessibleName("Total exp by level")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def redraw(self, state: CurveState) -> None:
        self.costs = dict(state.costs)
        self._owned = state.owned
        self._level = state.level
        set_tip(self, "\n".join(f"Level {one}: {cost:,} exp in all" for one, cost in self.costs.items()))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(340), scaled(120))

    def _fill(self, level: int) -> QColor:
        if level <= min(self._owned, self._level):
            return colour("accent")
        return blend(colour("accent"), colour("card"), 0.5) if level <= self._level else colour("track")

    def paintEvent(self, event: QPaintEvent) -> None:
        line = scaled(17)
        step = self.width() / max(1, len(self.costs))
        floor = self.height() - line
        tallest = max([1, *self.costs.values()])
        with smooth_painter(self) as painter:
            for place, (level, cost) in enumerate(self.costs.items()):
                height = max(scaled(4), (floor - line) * cost / tallest)
                bar = QRectF(place * step + 2, floor - height, step - 4, height)
                painter.fillPath(rounded(bar, 3), self._fill(level))
                in_basket = self._owned < level <= self._level
                painter.setPen(colour("accent" if in_basket else "muted"))
                painter.setFont(font(11, bold=in_basket))
                painter.drawText(QRectF(place * step, bar.top() - line, step, line), CENTRED, _short(cost))
                painter.setPen(colour("text"))
                painter.setFont(font(11, bold=level <= self._level))
                painter.drawText(QRectF(place * step, floor, step, line), CENTRED, str(level))
