"""Windows that open over a screen."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QFrame, QPushButton, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views.kit.controls import button
from cran_desktop.views.kit.editors import flush_typing
from cran_desktop.views.kit.layout import STRETCH, column, row
from cran_desktop.views.kit.messages import announce
from cran_desktop.views.kit.text import ElidedLabel, label
from cran_desktop.views.kit.theme import scaled


class Dialog(QDialog):
    """Fill `body`, call `add_buttons`, then `open()`. It deletes itself when closed.

    `header` and `footer` are the rows of the title and the buttons.
    """

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.title = ElidedLabel(title, "title")
        self.problem = label(role="harm", wrap=True)
        self.header = row((self.title, 1))
        self.body = column()
        self.footer = row(STRETCH)
        layout = column(self.header, (self.body, 1), self.problem, self.footer, spacing=12, margin=18)
        layout.addStrut(scaled(360))
        self.setLayout(layout)
        self.problem.hide()

    def add_buttons(
        self, ok_text: str, on_ok: Callable[[], object] | None = None, cancel_text: str = "Cancel"
    ) -> QPushButton:
        """Returns the OK button. A Refusal from `on_ok` is shown, and the dialog stays. No `cancel_text`, no Cancel."""
        if cancel_text:
            self.footer.addWidget(button(cancel_text, self.reject))
        self.ok = button(ok_text, lambda: self._confirm(on_ok), primary=True)
        self.footer.addWidget(self.ok)
        self.ok.setDefault(True)
        return self.ok

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
        if text:
            announce(self, text)

    def _confirm(self, on_ok: Callable[[], object] | None) -> None:
        flush_typing()
        self.setProperty("closing", True)
        try:
            if on_ok:
                on_ok()
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            self.accept()
        finally:
            self.setProperty("closing", False)


class Popover(QFrame):
    """A small panel beside its anchor. Fill `body`, then `open()`. Escape or a click outside closes and deletes it."""

    closed = Signal()

    def __init__(self, anchor: QWidget, title: str = "") -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popover")
        self.setAccessibleName(title)
        # Remembered now, since what is done in the popover may rebuild its anchor.
        self._below = anchor.mapToGlobal(QPoint(0, anchor.height() + 4))
        self._above = anchor.mapToGlobal(QPoint(0, -4)).y()
        self._room = anchor.screen().availableGeometry().adjusted(8, 8, -8, -8)
        self.body = column(margin=12)
        self.setLayout(self.body)
        if title:
            self.body.addWidget(ElidedLabel(title, "heading"))

    def open(self) -> None:
        self.show()

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._place()
        super().setVisible(visible)
        if visible and not self.focusWidget():
            self.focusNextChild()

    def _place(self) -> None:
        self.adjustSize()
        room = self._room
        top = (
            self._below.y()
            if self._below.y() + self.height() <= room.bottom()
            else self._above - self.height()
        )
        left = min(self._below.x(), room.right() - self.width())
        self.move(max(left, room.left()), max(top, room.top()))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._place()
        return handled

    def closeEvent(self, event: QCloseEvent) -> None:
        flush_typing()
        self.closed.emit()
        super().closeEvent(event)
