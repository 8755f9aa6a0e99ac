"""The journal: the log of one game evening at a time."""

from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.log.reader import LogReader
from cran_desktop.viewmodels.session.journal import JournalModel
from cran_desktop.views.kit import button, check, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.log.view import LogView
from cran_desktop.views.shared.selection_box import SelectionBox

_NARROW = 280


class Journal(LogView):
    """The log, with a list of evenings above it and a tick that keeps notes secret below."""

    def __init__(self, model: JournalModel) -> None:
        super().__init__(
            LogReader(model.workspace, model.heading_of), "Journal", model.add_note, menu_title="Page"
        )
        self._journal = model
        self._evenings = SelectionBox("Evening", self._turn_to)
        secret = check("Secret", model.set_notes_secret, tip="The players' window will not show the note.")
        secret.setAccessibleName("Secret note")
        secret.setChecked(model.notes_are_secret)
        begin = button(
            "Next evening", model.begin_next_evening, flat=True, tip="Begin a new page of the journal."
        )
        self._begin = begin
        self._is_narrow = False
        self.header.insertWidget(1, begin)
        self.body.removeWidget(self.who)
        self.body.removeWidget(self.note)
        self.body.insertLayout(0, row((self._evenings.box, 1), (self.who, 1)))
        self._latest = button("Go to the evening's end", self._go_to_end, flat=True)
        self.body.addWidget(self._latest)
        self.body.addLayout(row((self.note, 1), secret))
        for first, second in pairwise(
            [
                begin,
                self.more,
                self._evenings.box,
                self.who,
                self.earlier,
                self.text,
                self._latest,
                self.note,
                secret,
            ]
        ):
            QWidget.setTabOrder(first, second)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where the heading would be cut, Next evening has a line of its own."""
        super().resizeEvent(event)
        is_narrow = self.width() < scaled(_NARROW)
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            (self.body if is_narrow else self.header).insertWidget(1, self._begin)

    def refresh(self) -> None:
        state = self._journal.state()
        self._evenings.show_state(state.evenings)
        self._reader.select(state.lines, state.title, state.people)
        self.show_state(self._reader.state())
        self._latest.setVisible(state.lines.up_to is not None)

    def reveal(self, subject: str) -> None:
        """Shows a line, which is given as its evening and its number with a slash between."""
        evening, number = map(int, subject.split("/"))
        self._journal.turn_to(evening, number)
        self._reader.filter_by("")
        self.refresh()
        # Once the screen has been laid out, which may be for the first time.
        QTimer.singleShot(0, self, lambda: self.text.point_out(number))

    def _go_to_end(self) -> None:
        self._turn_to(self._evenings.box.currentData())

    def _turn_to(self, evening: str) -> None:
        self._journal.turn_to(int(evening))
        self.refresh()
