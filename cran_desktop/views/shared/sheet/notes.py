"""A sheet's Notes page."""

from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget

from cran_desktop.viewmodels.characters.notes import Notes, NotesState
from cran_desktop.views.kit import Chips, NoteField, Option, column, format_button, row
from cran_desktop.views.shared.sheet.pane import SheetPane

_ON_THE_SHEET = Option("notes", "On the sheet", "These go home with the sheet, and are printed on it.")
_GM_ONLY = Option(
    "gm_notes", "GM only", "These stay in your library: no player's file, page or paper has them."
)


class NotesPage(QWidget, SheetPane[NotesState]):
    """The character's notes, or in their place the GM's own. Both save themselves."""

    part: Notes[Any]

    def __init__(self, notes: Notes[Any]) -> None:
        super().__init__()
        self.part = notes
        self._fields = {
            _ON_THE_SHEET.key: NoteField("Notes", notes.write, "Background, debts, friends…"),
            _GM_ONLY.key: NoteField(
                "The GM's notes", notes.write_as_gm, "Secrets and plans, which stay with you…"
            ),
        }
        self._whose = Chips("Whose notes")
        self._whose.chosen.connect(self._turn_to)
        self._stack = QStackedWidget()
        top = row(
            (self._whose, 1),
            format_button(lambda: self._fields[self._whose.chosen_key() or _ON_THE_SHEET.key]),
        )
        self.setLayout(column(top, (self._stack, 1), spacing=6))
        for field in self._fields.values():
            self._stack.addWidget(field)

    def redraw(self, state: NotesState) -> None:
        self._fields[_ON_THE_SHEET.key].show_text(state.text, state.sheet_id)
        self._fields[_GM_ONLY.key].show_text(state.gm_text or "", state.sheet_id)
        gm_only = _GM_ONLY._replace(label=f"{_GM_ONLY.label} •") if state.gm_text else _GM_ONLY
        shown = _GM_ONLY.key if state.shows_gm_text else _ON_THE_SHEET.key
        self._whose.set_options([] if state.gm_text is None else [_ON_THE_SHEET, gm_only], shown)
        self._stack.setCurrentWidget(self._fields[shown])

    def _turn_to(self, key: str) -> None:
        self.part.choose(key)
        self.refresh()
