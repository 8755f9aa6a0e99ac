"""A part of the log, with its filter, the GM's notes, copying and export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMenu

from cran_desktop.exchange.files.documents import write_atomically
from cran_desktop.exchange.markdown import by_round, log_as_markdown
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    Card,
    add_action,
    announce,
    button,
    combo,
    fill_combo,
    guarded,
    menu_button,
    toast,
)
from cran_desktop.views.kit.file_dialogs import ask_to_save
from cran_desktop.views.shared.log.lines import LogLines

PAGE = 60
_DETAILS = {"none": "No arithmetic", "short": "Arithmetic", "full": "Arithmetic with every term"}


def _unnamed_heading(written: StoredLogLine) -> str:
    return by_round(written) or ("A fight" if written.fight else "At the table")


class LogView(Card):
    """It reads only the latest lines, until asked for more. `add_note` stores what the GM types."""

    def __init__(
        self,
        workspace: Workspace,
        title: str,
        add_note: Callable[[str], object],
        heading_of: Callable[[StoredLogLine], str] = by_round,
    ) -> None:
        self.who = combo("Show the lines about")
        super().__init__(title, menu_button("More", self._fill_menu, flat=True, name=f"{title}: more"))
        self._workspace = workspace
        self._add_note = add_note
        self._selection = LogFilter()
        self._name = title
        self._count = PAGE
        self._read: LogFilter | None = None
        self.text = LogLines(title, heading_of)
        self.text.setPlaceholderText("Whatever happens is written here.")
        self.earlier = button("Show earlier lines", self._show_earlier, flat=True)
        self.note = QLineEdit(placeholderText="Add a note…")
        self.note.setAccessibleName("Add a note")
        self.note.returnPressed.connect(guarded(self, self._save_note))
        self.who.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self.who.activated.connect(self._reload)
        for widget in (self.who, self.earlier, self.text, self.note):
            self.body.addWidget(widget)

    def show_log(self, selection: LogFilter, name: str, people: list[tuple[str, str]]) -> None:
        """`name` is the title of an export; `people` are the ids and names to filter by."""
        self._selection = selection
        self._name = name
        fill_combo(self.who, [("", "Everyone"), *people])
        self._reload()

    def _filtered(self) -> LogFilter:
        return replace(self._selection, about=self.who.currentData())

    def _reload(self) -> None:
        selection = self._filtered()
        shown = self.text.lines if selection == self._read else []
        self._count = self._count if shown else PAGE
        read = self._workspace.lines(selection, self._count + PAGE + 1)
        # While the first line shown stays the same, new lines are only appended.
        start = next((at for at, one in enumerate(read) if shown and one.number == shown[0].number), None)
        if start is None or (start == 0 and len(read) > self._count + PAGE):
            start = max(0, len(read) - self._count)
        self._read = selection
        self.earlier.setVisible(start > 0)
        self.text.show_lines(read[start:])
        if shown and (news := [one.line.text for one in read if one.number > shown[-1].number]):
            announce(self, " ".join(news))

    def _show_earlier(self) -> None:
        self._count = len(self.text.lines) * 3
        self.text.show_lines(self._workspace.lines(self._filtered(), self._count))
        self._reload()
        self.text.stay_at_top()

    def _save_note(self) -> None:
        if text := self.note.text().strip():
            self._add_note(text)
            self.note.clear()

    def _fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Copy", self._copy)
        add_action(menu, "Export as Markdown…", lambda: self._export(self._name, self._in_full))
        add_action(menu, "Export without secrets…", lambda: self._export(self._public_name(), self._as_told))
        menu.addSeparator()
        for key, text in _DETAILS.items():
            action = add_action(menu, text, partial(self._set_detail, key))
            action.setCheckable(True)
            action.setChecked(key == self.text.detail)

    def _set_detail(self, detail: str) -> None:
        self.text.detail = detail
        self._reload()

    def _in_full(self) -> str:
        return log_as_markdown(self._name, self._workspace.lines(self._filtered()), self.text.heading_of)

    def _public_name(self) -> str:
        """A fight's name is the GM's own, and may give away what is in it."""
        return f"{self._workspace.campaign.info.name}, a fight" if self._selection.fight else self._name

    def _as_told(self) -> str:
        lines = PlayersView(self._workspace).lines(self._filtered())
        return log_as_markdown(self._public_name(), lines, _unnamed_heading)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._in_full())
        toast(self, "The log is copied.", "good")

    def _export(self, name: str, markdown: Callable[[], str]) -> None:
        if path := ask_to_save(self, "Export the log", name, ".md", "Markdown"):
            write_atomically(path, markdown().encode())
            toast(self, f"The log is saved as {path.name}.", "good")
