"""The colours and the bar of health, the same on every screen."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from cran_desktop.rules.interface.health import Vitals
from cran_desktop.views.kit import Meter, rounded
from cran_desktop.views.kit.theme import colour

_BY_WORD = {"unhurt": "good", "intact": "good", "hurt": "warn", "damaged": "warn"}


def health_colour(word: str) -> str:
    """The colour name for a `Vitals.word`."""
    return _BY_WORD.get(word, "harm")


def health_fill(share_left: float) -> str:
    """The colour name of a health bar."""
    if share_left > 0.5:
        return "good"
    return "hurt" if share_left > 0.25 else "hit"


def show_health(meter: Meter, vitals: Vitals, *marks: tuple[float, str]) -> None:
    """Fills a bar with what someone has left."""
    left = vitals.limit - vitals.damage if vitals.state == "active" else min(0, vitals.limit - vitals.damage)
    meter.set_value(left, vitals.limit, marks, health_fill(vitals.share_left))


def paint_health_bar(painter: QPainter, bar: QRectF, share_left: float) -> None:
    """Paints the bar in a widget that draws itself."""
    painter.fillPath(rounded(bar, bar.height() / 2), colour("track"))
    left = QRectF(bar.left(), bar.top(), bar.width() * share_left, bar.height())
    painter.fillPath(rounded(left, bar.height() / 2), colour(health_fill(share_left)))
