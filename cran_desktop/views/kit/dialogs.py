"""The window that asks something, over a screen."""

from collections.abc import Callable

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views.kit.autosave import flush_typing
from cran_desktop.views.kit.buttons import button
from cran_desktop.views.kit.keys import pass_on_as_delete
from cran_desktop.views.kit.layout import STRETCH, column, row
from cran_desktop.views.kit.tab_order import without_focus_proxies
from cran_desktop.views.kit.text import ElidedLabel, label
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.kit.toasts import announce

CLOSE = QKeyCombination(Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_W)


class Dialog(QDialog):
    """A dialog with a title, a body and buttons. Fill `body`, call `add_buttons`, then `open()`.

    `header` and `footer` are the rows of the title and the buttons. It deletes itself when closed, and is closed
    when the open campaign is, unless it `outlives_campaign`.
    """

    outlives_campaign = False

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
        """Adds OK, which it returns, and Cancel if that has a text. A Refusal from `on_ok` keeps the dialog open."""
        if cancel_text:
            cancel = button(cancel_text)
            cancel.clicked.connect(self.reject)  # Not held up by a refused number, as other buttons are.
            self.footer.addWidget(cancel)
        self.ok = button(ok_text, lambda: self._confirm(on_ok), primary=True)
        self.footer.addWidget(self.ok)
        self.ok.setDefault(True)
        return self.ok

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
        if text:
            announce(self, text)

    def focusNextPrevChild(self, forward: bool) -> bool:
        with without_focus_proxies(self):
            return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.keyCombination() == CLOSE:
            self.close()
        elif not pass_on_as_delete(event):
            super().keyPressEvent(event)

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
