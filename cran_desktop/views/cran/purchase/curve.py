"""What each level of a skill costs, as bars."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.entries import MAX_LEVEL
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.views.kit import CENTRED, rounded, set_tip, smooth_painter
from cran_desktop.views.kit.theme import blend, colour, font, scaled

BARS = 10


def _short(cost: int) -> str:
    for size, letter in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if cost >= 10 * size:
            return f"{cost // size}{letter}"
    return str(cost)


class CostCurve(QWidget):
    """Ten levels, which slide on so that the next two are always in sight."""

    def __init__(self) -> None:
        super().__init__()
        self.costs: dict[int, int] = {}
        self._owned = self._level = 0
        self.setAccessibleName("Total exp by level")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_levels(self, campaign: Campaign, owned: int, level: int) -> None:
        last = min(max(BARS, level + 2), MAX_LEVEL)
        self.costs = {one: points.skill_cost(campaign, one) for one in range(last - BARS + 1, last + 1)}
        self._owned = owned
        self._level = level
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
        step = self.width() / BARS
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
