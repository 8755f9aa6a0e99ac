"""An error that nobody foresaw is logged and shown, and the app goes on."""

import logging
import platform
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from cran_desktop import __version__
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.views.kit import Dialog, button, label, toast
from cran_desktop.views.kit.theme import scaled

LOG_BYTES = 2**20


class ErrorReporter(QObject):
    """Logs and shows the errors that nothing else caught.

    Put `report` in place of `sys.excepthook`, and set `window` before events are handled.
    """

    window: QWidget
    _occurred = Signal(object, str)

    def __init__(self, log_file: Path) -> None:
        super().__init__()
        self._log_file = log_file
        self._shown: set[str] = set()
        # Queued, since the error may come from another thread, or from the middle of painting.
        self._occurred.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        setting = f"CRAN Desktop {__version__}, Qt {qVersion()}, {platform.platform()}"
        details = "\n".join([setting, "".join(traceback.format_exception(kind, error, trace))])
        if not isinstance(error, Refusal) and details not in self._shown:
            self._log(details)
        self._occurred.emit(error, details)

    def _log(self, details: str) -> None:
        from logging.handlers import RotatingFileHandler

        handler = RotatingFileHandler(
            self._log_file, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(logging.makeLogRecord({"msg": details}))
        handler.close()

    def _show(self, error: BaseException, details: str) -> None:
        if isinstance(error, Refusal):
            toast(self.window, str(error), "harm")
        elif isinstance(error, KeyboardInterrupt):
            self.window.close()
        elif details not in self._shown:
            self._shown.add(details)
            self._dialog(details).show()

    def _dialog(self, details: str) -> Dialog:
        dialog = Dialog(self.window, "Something went wrong")
        dialog.outlives_campaign = True
        advice = (
            "That is a fault in the app, not yours. Everything saved before it is safe, and you can carry on. "
            f"If you report it, please send the details. They are also in {self._log_file}."
        )
        text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        text.setPlainText(details)
        text.setAccessibleName("Details")
        text.setMinimumSize(scaled(620), scaled(220))
        dialog.body.addWidget(label(advice, wrap=True))
        dialog.body.addWidget(text)
        dialog.footer.insertWidget(
            0, button("Copy the details", lambda: QGuiApplication.clipboard().setText(details))
        )
        dialog.add_buttons("Carry on", cancel_text="")
        return dialog
