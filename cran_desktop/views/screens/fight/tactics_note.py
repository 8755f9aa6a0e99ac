"""A foe's notes on tactics, in whatever room the turn has to spare."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.views.kit import set_tip, text_width, write
from cran_desktop.views.kit.theme import font

_TEXT_SIZE = 12


class TacticsNote(QWidget):
    """As many whole lines of a text as fit, with the rest in its tooltip. It asks for no room, so it moves nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleName(text)
            set_tip(self, text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = font(_TEXT_SIZE)
        height = QFontMetrics(face).height()
        with QPainter(self) as painter:
            for at, line in enumerate(self._lines(self.height() // height)):
                write(painter, QRect(0, at * height, self.width(), height), line, face, "muted")

    def _lines(self, most: int) -> list[str]:
        """The last has all that is left, and is cut short as it is drawn."""
        lines: list[str] = []
        face = font(_TEXT_SIZE)
        for word in self.text.split() if most else ():
            if lines and (len(lines) == most or text_width(f"{lines[-1]} {word}", face) <= self.width()):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines
