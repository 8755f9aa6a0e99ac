"""The Handouts tool: a list of pictures and texts, and the chosen one as the players will see it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.session.handouts import ChosenHandout, HandoutsModel, HandoutsState
from cran_desktop.viewmodels.shared.dropped_files import files_in
from cran_desktop.viewmodels.shared.portraits import picture_filter
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Chips,
    EmptyState,
    NoteField,
    SimpleTable,
    add_action,
    attempt,
    button,
    column,
    flush_typing,
    format_button,
    holder,
    menu_button,
    row,
    toast,
)
from cran_desktop.views.kit.file_dialogs import ask_to_open
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.session.showing import put_up
from cran_desktop.views.shared.handout_board import HandoutBoard
from cran_desktop.views.shared.tool_panel import ToolPanel
from cran_desktop.views.shared.window import window_of

_MOST_PARTS = 30


class _Preview(QWidget):
    """The board in the shape of a TV, as large as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.board = HandoutBoard()
        self.board.setParent(self)
        self.setMinimumHeight(scaled(90))

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = min(self.width(), self.height() * 16 // 9)
        height = width * 9 // 16
        self.board.setGeometry((self.width() - width) // 2, (self.height() - height) // 2, width, height)


class HandoutsPanel(ToolPanel[HandoutsState]):
    """The list, and beside it the chosen handout's name, preview and text. Pictures can be dropped on it."""

    def __init__(self, model: HandoutsModel) -> None:
        super().__init__(model)
        self._model = model
        self._chosen: ChosenHandout | None = None
        self.setAcceptDrops(True)
        add = menu_button("+ Add", self._fill_add_menu, name="Add a handout")
        self._list = SimpleTable("Handouts", [""])
        self._list.chosen.connect(self.reveal)
        self._name = BoundLine("Name of the handout", model.rename, "A name, which only you see")
        self._go = button("", self._put_up_or_take_down, primary=True)
        self._list.opened.connect(lambda: self._go.click())
        self._preview = _Preview()
        self._parts = Chips("Parts of the text")
        self._parts.chosen.connect(lambda part: model.turn_to_part(int(part)))
        self._text = NoteField(
            "Text of the handout", model.write, "Text to read aloud. A line of --- begins a new part."
        )
        tools = row(format_button(lambda: self._text), STRETCH, button("Delete", self._delete))
        chosen = column(
            row((self._name, 1), self._go), (self._preview, 3), self._parts, (self._text, 2), tools
        )
        self._page = holder(row((column(add, (self._list, 1)), 2), (chosen, 5), spacing=12))
        self._add_first = button("Add a picture…", self._ask_for_pictures, primary=True)
        self._empty = EmptyState(
            "Show the players something",
            "A picture, or a text to read aloud, fills the players' window until you take it down. "
            "Prepare them here, or drop a picture on this page.",
            self._add_first,
            button("Write a text", self._add_text),
        )
        self.setLayout(column(self._page, self._empty))

    def redraw(self, state: HandoutsState) -> None:
        chosen = self._chosen = state.chosen
        self._page.setVisible(chosen is not None)
        self._empty.setVisible(chosen is None)
        self.first_stop = self._list if chosen else self._add_first
        self._list.set_rows(state.rows)
        if chosen:
            self._list.choose(chosen.id)
            self._name.show_text(chosen.name)
            self._text.show_text(chosen.text, chosen.id)
            self._preview.board.show_state(chosen.preview)
            self._go.setText("Take it down" if chosen.is_up else "Show the players")
            parts = [(str(part), f"Part {part + 1}") for part in range(min(chosen.parts, _MOST_PARTS))]
            self._parts.set_options(parts, str(chosen.part))
            self._parts.setVisible(chosen.parts > 1)

    def _fill_add_menu(self, menu: QMenu) -> None:
        add_action(menu, "Picture…", self._ask_for_pictures)
        add_action(
            menu,
            "Picture from the clipboard",
            lambda: self._model.add_picture(QGuiApplication.clipboard().image()),
        )
        add_action(menu, "Text to read aloud", self._add_text)

    def _add_text(self) -> None:
        self._model.add_text()
        self._text.setFocus()

    def _ask_for_pictures(self) -> None:
        self._add_files(ask_to_open(self, "Choose pictures", picture_filter()))

    def _add_files(self, paths: list[Path]) -> None:
        flush_typing()
        for path in paths:
            attempt(self, partial(self._model.add_file, path))

    def _put_up_or_take_down(self) -> None:
        if self._chosen and self._chosen.is_up:
            self._model.presenter.take_down()
        else:
            put_up(window_of(self), self._model)

    def _delete(self) -> None:
        toast(self, self._model.delete())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(files_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self._add_files(files_in(event.mimeData()))
