"""A ruler on the TV, to hold a real one against."""

from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.players.true_scale import MM_TO_AN_INCH
from cran_desktop.views.kit import CENTRED, rounded, smooth_painter, write
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.screens.players.board import type_of

_LONGEST = 12  # In inches, as are all lengths here.
_HEIGHT = 2.6
_END = 0.7


class Ruler(QWidget):
    """Inches along its top, and centimetres along its bottom. It lies across the middle of its parent."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Ruler")
        self._inch = 1.0
        self._inches = 1

    def lay(self, pixels_per_inch: float, room: QRect) -> None:
        """Shows it at a scale, as long as there is room for."""
        self._inch = pixels_per_inch
        self._inches = max(1, min(_LONGEST, int(room.width() / pixels_per_inch - 2 * _END)))
        place = QRectF(0, 0, (self._inches + 2 * _END) * self._inch, _HEIGHT * self._inch).toRect()
        place.moveCenter(room.center())
        self.setGeometry(place)
        self.raise_()
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with smooth_painter(self) as painter:
            painter.fillPath(rounded(whole, 0.15 * self._inch), colour("accent"))
            self._draw_marks(painter, self._inch, 4, 0, 1, "in")
            self._draw_marks(painter, self._inch * 10 / MM_TO_AN_INCH, 2, whole.bottom(), -1, "cm")
            face = type_of(0.28 * self._inch, bold=True)
            write(painter, whole, "Hold a real ruler against this one", face, "on_accent", CENTRED)

    def _draw_marks(
        self, painter: QPainter, unit: float, parts: int, edge: float, inwards: int, name: str
    ) -> None:
        """Marks along one edge, with each `unit` of pixels divided into `parts`."""
        inch = self._inch
        numbered = parts if unit > 0.5 * inch else 5 * parts
        for mark in range(int(self._inches * inch / unit * parts + 0.001) + 1):
            x = _END * inch + mark * unit / parts
            length = 0.2 if mark % parts else 0.34
            if mark % numbered == 0:
                length = 0.48
                room = QRectF(x - inch, edge + (inwards * 0.72 - 0.25) * inch, 2 * inch, 0.5 * inch)
                text = str(mark // parts) if mark else f"0 {name}"
                write(painter, room, text, type_of(0.3 * inch, bold=True), "on_accent", CENTRED)
            painter.setPen(QPen(colour("on_accent"), max(1, inch / 40)))
            painter.drawLine(QLineF(x, edge, x, edge + inwards * length * inch))
