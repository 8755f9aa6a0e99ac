"""The Recap tool: an evening's title, date and story, over the recap as the players will get it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QMenu, QTextBrowser

from cran_desktop.exchange.notes import NoteLine
from cran_desktop.exchange.printouts.note_html import as_html
from cran_desktop.viewmodels.session.recap import RecapModel, RecapState
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    NoteField,
    Pane,
    add_action,
    allow,
    button,
    column,
    divider,
    format_button,
    label,
    menu_button,
    row,
    toast,
)
from cran_desktop.views.kit.file_dialogs import ask_to_save
from cran_desktop.views.kit.note_document import fill_with_note
from cran_desktop.views.kit.theme import colour, font, scaled
from cran_desktop.views.shared.selection_box import SelectionBox
from cran_desktop.views.shared.tool_panel import ToolPanel

_NOTHING_YET = (
    "Write a few lines above. Fights, loot, awards and notes that are not secret are added by themselves."
)


class _Preview(QTextBrowser, Pane[tuple[NoteLine, ...]]):
    _lines: tuple[NoteLine, ...] = ()

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("The recap")

    def redraw(self, state: tuple[NoteLine, ...]) -> None:
        self._lines = state
        scroll = self.verticalScrollBar().value()
        self.document().setDefaultFont(font(14))
        fill_with_note(self.document(), state, colour("text"), colour("accent"))
        self.moveCursor(QTextCursor.MoveOperation.Start)  # The view would otherwise open at the end.
        self.verticalScrollBar().setValue(scroll)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and self._lines:
            self.redraw(self._lines)


class RecapPanel(ToolPanel[RecapState]):
    """What the GM writes of an evening, the recap that it makes, and the ways to send that."""

    def __init__(self, model: RecapModel) -> None:
        super().__init__(model)
        self._model = model
        self._evenings = SelectionBox("Evening of the recap", self.reveal)
        self._title = BoundLine("Title of the evening", model.set_title, "A title")
        self._date = BoundLine("Date of the evening", model.set_date, "The date", at_pauses=False)
        self._date.setFixedWidth(scaled(150))
        self._story = NoteField("The story", model.write_story, "What happened, in your own words…")
        self._story.setMaximumHeight(scaled(130))
        self._preview = _Preview()
        self._hint = label(_NOTHING_YET, "muted", wrap=True)
        tip = "To paste in a mail or a chat. Nothing secret or hidden is in it."
        self._copy = button("Copy the recap", self._to_clipboard, primary=True, tip=tip)
        self._save = menu_button("Save as", self._fill_save_menu)
        self.setLayout(
            column(
                row((self._evenings.box, 2), (self._title, 3), self._date),
                (self._story, 1),
                row(format_button(lambda: self._story), STRETCH, self._save, self._copy),
                divider(),
                self._hint,
                (self._preview, 3),
            )
        )
        self.first_stop = self._title

    def redraw(self, state: RecapState) -> None:
        self._evenings.show_state(state.evenings)
        self._title.show_text(state.title)
        self._date.show_text(state.date)
        self._story.show_text(state.story, state.evenings.chosen)
        self._preview.show_state(state.lines)
        self._hint.setVisible(state.is_empty)
        for control in (self._copy, self._save):
            allow(control, "There is nothing to tell yet." if state.is_empty else "")

    def _to_clipboard(self) -> None:
        both = QMimeData()
        both.setText(self._model.markdown())
        both.setHtml(as_html(self._model.state().lines))
        QGuiApplication.clipboard().setMimeData(both)
        toast(self, "The recap is copied.", "good")

    def _fill_save_menu(self, menu: QMenu) -> None:
        for kind, suffix, write in (
            ("Web page", ".html", self._model.save_page),
            ("PDF", ".pdf", self._write_pdf),
            ("Markdown", ".md", self._model.save_markdown),
        ):
            add_action(menu, f"{kind}…", partial(self._save_as, kind, suffix, write))

    def _save_as(self, kind: str, suffix: str, write: Callable[[Path], object]) -> None:
        if path := ask_to_save(self, "Save the recap", self._model.file_name, suffix, kind):
            write(path)
            toast(self, f"Saved {path.name}.", "good")

    def _write_pdf(self, path: Path) -> None:
        from cran_desktop.viewmodels.files.printing import chosen_paper
        from cran_desktop.views.dialogs.printing.output import write_pdf

        write_pdf(path, [self._model.document()], chosen_paper(self._model.preferences))
