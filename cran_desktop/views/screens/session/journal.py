"""The log of one game evening at a time."""

from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import UndoStep
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.views.kit import button, check, combo, fill_combo, row
from cran_desktop.views.shared.log.view import LogView


class Journal(LogView):
    def __init__(self, evening: Evening, preferences: Preferences) -> None:
        # Secret until the GM says otherwise, since a note typed in haste may be on the players' screen at once.
        secret = check(
            "Secret",
            lambda on: preferences.set("secret_notes", on),
            tip="The players' window will not show the note.",
        )
        secret.setAccessibleName("Secret note")
        secret.setChecked(preferences.get("secret_notes", True))
        super().__init__(
            evening.workspace,
            "Journal",
            lambda text: evening.add_note(text, secret.isChecked()),
            evening.heading_of,
        )
        self._evening = evening
        self._latest: UndoStep | None = None
        self.evenings = combo("Evening")
        self.evenings.activated.connect(self._show_chosen)
        begin = button("Next evening", evening.begin_next, flat=True, tip="Begin a new page of the journal.")
        self.header.insertWidget(1, begin)
        self.body.removeWidget(self.who)
        self.body.removeWidget(self.note)
        self.body.insertLayout(0, row((self.evenings, 1), (self.who, 1)))
        self.body.addLayout(row((self.note, 1), secret))

    def refresh(self) -> None:
        """Whatever is done turns the journal back to this evening, where it was written."""
        now = self._evening.number
        step = self._evening.workspace.history.to_undo
        evenings = [(number, f"Evening {number}") for number in range(now, 0, -1)]
        fill_combo(self.evenings, evenings, now if step != self._latest else None)
        self._latest = step
        self._show_chosen()

    def _show_chosen(self) -> None:
        workspace = self._evening.workspace
        number = self.evenings.currentData()
        people = [(one.id, one.name) for one in workspace.headings(Sheet, "party")]
        self.show_log(LogFilter(evening=number), f"{workspace.campaign.info.name}, evening {number}", people)
