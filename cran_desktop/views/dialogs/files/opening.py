"""Opening files in the window: a dialog or a toast for each reply of the queue."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files.opening import FileQueue, Reply
from cran_desktop.viewmodels.files.replies import Done, MapToImport, Question, Report, SpreadsheetToImport
from cran_desktop.views.dialogs.files.import_dialog import CharacterImportDialog
from cran_desktop.views.dialogs.files.notices import Notice
from cran_desktop.views.kit import attempt, busy, button, combo, fill_combo, flush_typing, toast
from cran_desktop.views.shared.maps.importing import import_maps
from cran_desktop.views.shared.window import AppWindow

WAIT_MS = 200


class Opener(QObject):
    """Shows a FileQueue's replies one at a time. The next waits until no dialog is open."""

    def __init__(self, window: AppWindow) -> None:
        super().__init__(window)
        self._window = window
        self._queue = FileQueue(window.campaigns, self._map_receiver)
        self._asking = False

    def _map_receiver(self) -> Callable[[GroundMap], None] | None:
        screen = self._window.current_screen
        return screen.map_receiver() if screen else None

    def open(self, paths: Iterable[Path]) -> None:
        self._queue.add(paths)
        # Not at once: whoever dropped the files waits for the drop to end, and a new window is still to be placed.
        QTimer.singleShot(0, self, self._go_on)

    def _go_on(self) -> None:
        while not self._queue.is_empty and not self._asking:
            if QApplication.activeModalWidget():
                QTimer.singleShot(WAIT_MS, self, self._go_on)
                return
            flush_typing()
            with busy():
                dialog = self._dialog_for(self._queue.next_reply())
            if dialog:
                self._asking = True
                dialog.finished.connect(self._answered)
                dialog.open()

    def _answered(self) -> None:
        self._asking = False
        QTimer.singleShot(0, self, self._go_on)

    def _dialog_for(self, reply: Reply) -> Notice | None:
        if isinstance(reply, Done):
            self._tell(reply)
            return None
        if isinstance(reply, MapToImport):
            if reply.done:
                self._tell(reply.done)
            import_maps(self._window, self._window.workspace, [reply.path], reply.receive)
            return None
        if isinstance(reply, SpreadsheetToImport):
            attempt(self._window, lambda: self._window.preview_spreadsheet(reply.path))
            return None
        if isinstance(reply, Report):
            notice = Notice(self._window, reply.title, reply.text, reply.lists)
            notice.add_buttons("Close", cancel_text="")
            return notice
        self._reveal(reply.place)
        if isinstance(reply, Question):
            return self._asking_for(reply)
        return CharacterImportDialog(self._window, reply, self._tell)

    def _reveal(self, place: ScreenLink | None) -> None:
        if place:
            self._window.reveal(place)

    def _tell(self, done: Done) -> None:
        self._reveal(done.place)
        toast(self._window, done.text, done.tone)

    def _asking_for(self, question: Question) -> Notice:
        notice = Notice(self._window, question.title, question.text)
        ways = combo("Campaign")
        fill_combo(ways, enumerate(label for label, _ in question.ways), 0)
        notice.body.addWidget(ways)
        ways.setVisible(len(question.ways) > 1)

        def go_on() -> None:
            self._queue.go_on(question, ways.currentData())

        if question.risky:
            risk = button(question.go_on, go_on)
            risk.clicked.connect(notice.accept)
            notice.footer.addWidget(risk)
            notice.add_buttons("Close", cancel_text="")
        else:
            notice.add_buttons(question.go_on, go_on)
        return notice
