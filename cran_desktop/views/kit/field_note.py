"""A refusal shown beside the field that it is about."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from cran_desktop.views.kit.text import restyle
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.kit.toasts import announce

WIDEST = 320
EDGE = 4
FOLLOW_MS = 100


class FieldNote(QLabel):
    """A note that floats by a field and marks it as refused, for as long as `holds()`.

    It is no part of a layout, so nothing moves when it appears.
    """

    def __init__(self, field: QWidget, holds: Callable[[], bool]) -> None:
        super().__init__(field.window(), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._field = field
        self._holds = holds
        self.setProperty("role", "problem")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # A field gets no event when the page that holds it is scrolled or laid out again.
        self._timer = QTimer(self, interval=FOLLOW_MS)
        self._timer.timeout.connect(self._follow)
        field.destroyed.connect(self._timer.stop)
        field.destroyed.connect(self.deleteLater)

    def say(self, text: str) -> None:
        self.setText(text)
        restyle(self._field, "refused", "yes")
        self._place()
        self.show()
        self.raise_()
        self._timer.start()
        announce(self._field, text)

    def withdraw(self) -> None:
        self._timer.stop()
        self.hide()
        restyle(self._field, "refused", "")

    def _follow(self) -> None:
        if self._field.isVisible() and self._holds():
            self._place()
        else:
            self.withdraw()

    def _place(self) -> None:
        """Puts it below the field, or above where the window has no room below."""
        self.ensurePolished()
        window = self.window()
        on_one_line = self.fontMetrics().size(0, self.text()).width() + scaled(28)
        width = min(on_one_line, scaled(WIDEST), window.width() - 2 * EDGE)
        height = self.heightForWidth(width)
        corner = self._field.mapTo(window, QPoint())
        top = corner.y() + self._field.height() + EDGE
        if top + height > window.height():
            top = max(0, corner.y() - height - EDGE)
        left = max(EDGE, min(corner.x(), window.width() - width - EDGE))
        self.setGeometry(left, top, width, height)
