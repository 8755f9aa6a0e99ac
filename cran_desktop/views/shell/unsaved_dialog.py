"""The dialog that shows unsaved typing, and asks before it is given up."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from cran_desktop.viewmodels.shell.save_status import SaveStatus
from cran_desktop.views.kit import Dialog, button, combo, fill_combo, label, toast
from cran_desktop.views.kit.theme import scaled


class UnsavedDialog(Dialog):
    """Each unsaved text, to read and copy. Given `quit_app`, it is the question that quitting asks."""

    outlives_campaign = True

    def __init__(
        self, parent: QWidget, status: SaveStatus, quit_app: Callable[[], object] | None = None
    ) -> None:
        super().__init__(parent, "Quit, and lose this text?" if quit_app else "Text that is not saved")
        self._status = status
        self._quit_app = quit_app
        self._unsaved = status.unsaved()
        self._which = combo("Which text")
        fill_combo(self._which, enumerate(one.title for one in self._unsaved))
        self._which.activated.connect(self._show_chosen)
        self._cause = label(role="harm", wrap=True)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The unsaved text")
        self.text.setMinimumSize(scaled(560), scaled(220))
        for widget in (self._which, self._cause, self.text):
            self.body.addWidget(widget)
        self.footer.insertWidget(0, button("Copy the text", self._copy))
        self.footer.addWidget(button("Discard all and quit" if quit_app else "Discard all", self._discard))
        self.add_buttons("Do not quit" if quit_app else "Close", cancel_text="")
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self._unsaved[self._which.currentIndex()]
        self._cause.setText(chosen.cause)
        self.text.setPlainText(chosen.text)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())
        toast(self, "The text is copied.", "good")

    def _discard(self) -> None:
        self._status.discard()
        self.accept()
        if self._quit_app:
            self._quit_app()
