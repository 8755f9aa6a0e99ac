"""The card that shows a part of the log, with its filter, the GM's notes, copying and export."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from cran_desktop.rules.model.fields import MAX_TEXT
from cran_desktop.viewmodels.log.reader import DETAILS, LogReader, LogState
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.views.kit import (
    Card,
    Pane,
    add_action,
    announce,
    attempt,
    button,
    combo,
    fill_combo,
    guarded,
    menu_button,
    set_role,
    toast,
)
from cran_desktop.views.kit.file_dialogs import ask_to_save
from cran_desktop.views.kit.note_field import add_style_keys
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.log.correctable import CorrectableLines
from cran_desktop.views.shared.log.lines import LogLines

_NOTHING_YET = "Nothing yet."
CRAMPED = 260  # Lower than this, the card has no heading. If it is as narrow too, it shows less arithmetic.


class LogView(Card, Pane[LogState]):
    """What a LogReader has selected. `add_note` stores what the GM types.

    With `correct`, a line can be picked, which calls it with the line's number and a widget beside that line.
    """

    def __init__(
        self,
        reader: LogReader,
        title: str,
        add_note: Callable[[str], object],
        correct: Callable[[int, QWidget], object] | None = None,
        menu_title: str = "Log",
    ) -> None:
        self.who = combo("Show the lines about")
        self.more = menu_button(menu_title, self._fill_menu, flat=True, name=f"{menu_title} menu")
        super().__init__(title, self.more)
        self._reader = reader
        self._add_note = add_note
        self._shown: LogState | None = None
        self._is_compact = False
        self._is_low = False
        self._has_chosen_detail = False
        self.text = self._correctable(title, correct) if correct else LogLines(title, reader.heading_of)
        self.text.setPlaceholderText(_NOTHING_YET)
        self.earlier = button("Show earlier lines", self._show_earlier, flat=True)
        # Qt's own limit would cut a long paste in silence.
        self.note = QLineEdit(placeholderText="Add a note…", maxLength=MAX_TEXT + 1)
        self.note.setAccessibleName("Add a note")
        add_style_keys(self.note)
        self.note.returnPressed.connect(guarded(self, self._save_note))
        self.who.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        self.who.activated.connect(self._filter)
        self.text.verticalScrollBar().valueChanged.connect(self._offer_earlier)
        for widget in (self.who, self.earlier, self.text, self.note):
            self.body.addWidget(widget)

    def _correctable(self, title: str, correct: Callable[[int, QWidget], object]) -> LogLines:
        lines = CorrectableLines(title, self._reader.heading_of)
        lines.picked.connect(lambda number: attempt(self, partial(correct, number, lines.button)))
        return lines

    def pick_a_result(self) -> None:
        """Gives the keyboard to the lines, at the latest that can be corrected."""
        if isinstance(self.text, CorrectableLines):
            self.text.setFocus()
            self.text.mark_latest_result()
            toast(self, "Up and Down pick a line, and Enter corrects it.")

    def redraw(self, state: LogState) -> None:
        before = self._shown
        self._shown = state
        if before is None or (before.people, before.selection) != (state.people, state.selection):
            fill_combo(self.who, [("", "Everyone"), *state.people], state.selection.about)
            self.who.setVisible(not self._is_compact or bool(state.selection.about))
        self.text.show_lines(state.lines)
        self._offer_earlier()
        if before and (news := state.news_since(before)):
            announce(self, news)

    def _offer_earlier(self) -> None:
        """In a low card the button takes room from the lines only once they are scrolled to their top."""
        is_at_top = self.text.verticalScrollBar().value() == 0
        self.earlier.setVisible(
            bool(self._shown and self._shown.has_earlier) and (is_at_top or not self._is_low)
        )

    def set_compact(self, compact: bool) -> None:
        """Where room is short, the filter is in the menu until it is used."""
        self._is_compact = compact
        set_role(self.more, "small" if compact else "")
        self.who.setVisible(not compact or bool(self.who.currentData()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where room is short, it goes to the lines: the note takes the heading's place."""
        is_low = self._is_compact and self.height() < scaled(CRAMPED)
        if is_low != self._is_low:
            self._is_low = is_low
            self.heading.setVisible(not is_low)
            if is_low:
                self.header.insertWidget(0, self.note, 1)
            else:
                self.body.addWidget(self.note)
            self._offer_earlier()
        detail = "latest" if is_low and self.width() < scaled(CRAMPED) else "short"
        if not self._has_chosen_detail:
            self.text.set_detail(detail)

    def _filter_by(self, who: str) -> None:
        self.who.setCurrentIndex(self.who.findData(who))
        self._filter()

    def _filter(self) -> None:
        self._reader.filter_by(self.who.currentData())
        self.show_state(self._reader.state())

    def _show_earlier(self) -> None:
        self._reader.show_earlier()
        self.show_state(self._reader.state())
        self.text.stay_at_top()

    def _set_detail(self, detail: str) -> None:
        self._has_chosen_detail = True
        self.text.set_detail(detail)

    def _save_note(self) -> None:
        if text := self.note.text().strip():
            self._add_note(text)
            self.note.clear()

    def _fill_menu(self, menu: QMenu) -> None:
        if self.who.isHidden() and (shown := self._shown):
            people = tuple(
                MenuItem(name, partial(self._filter_by, who), ticked=who == shown.selection.about)
                for who, name in [("", "Everyone"), *shown.people]
            )
            add_items(menu, [MenuItem("Show the lines about", items=people), SEPARATOR])
        if isinstance(self.text, CorrectableLines):
            add_action(menu, "Correct an earlier result", self.pick_a_result)
        add_action(menu, "Copy", self._copy)
        add_action(menu, "Export as Markdown…", partial(self._export, with_secrets=True))
        add_action(menu, "Export without secrets…", partial(self._export, with_secrets=False))
        menu.addSeparator()
        for key, text in DETAILS.items():
            action = add_action(menu, text, partial(self._set_detail, key))
            action.setCheckable(True)
            action.setChecked(key == self.text.detail)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._reader.markdown(with_secrets=True))
        toast(self, "The log is copied.", "good")

    def _export(self, with_secrets: bool) -> None:
        if path := ask_to_save(self, "Export the log", self._reader.title(with_secrets), ".md", "Markdown"):
            self._reader.export(path, with_secrets)
            toast(self, f"The log is saved as {path.name}.", "good")
