"""The page on which a new character is chosen: a template or a concept, beside what it would make."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.new_character import NewCharacter, NewCharacterState
from cran_desktop.views.kit import (
    CARD_GAP,
    STRETCH,
    Card,
    Chips,
    Pane,
    SearchBox,
    SearchList,
    SimpleTable,
    button,
    guarded,
    label,
    row,
    scrolled,
    stack,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.characters.paper_preview import PaperPreview
from cran_desktop.views.screens.characters.preview import PreviewPane
from cran_desktop.views.shared.sheet.pane import show_button

# From this size, the list stands over the summary, and the whole sheet beside them.
_ROOMY_WIDTH = 1500
_ROOMY_HEIGHT = 850
_PAUSE_MS = 150  # Laying out pages is slow, so it waits until the arrow keys rest.


class NewCharacterPage(QWidget, Pane[NewCharacterState]):
    """The page, which stands in the place of a sheet. Enter starts with the chosen row."""

    def __init__(
        self,
        model: NewCharacter,
        paper: str,
        create: Callable[[Sheet], object],
        create_blank: Callable[[], object],
        cancel: Callable[[], object],
    ) -> None:
        super().__init__()
        self.model = model
        self._sources = Chips("Ways to start")
        self._sources.chosen.connect(self._turn_to)
        self._sources.add_extra(button("From nothing", create_blank, tip="A blank sheet, step by step."))
        self.search = SearchBox("Search templates and concepts")
        nothing = "Nothing matches. Press Escape in the search to see everything."
        self.table = SimpleTable("Templates and concepts", ["", ""], stretch=1, empty_text=nothing)
        self._list = SearchList(self.search, self.table)
        self._list.chosen.connect(self._choose)
        self._list.opened.connect(guarded(self, lambda: create(model.take())))
        self._have_one = label(
            "Have a character's file already? Open it from the File menu.", "muted", wrap=True
        )
        choice = Card("A new character")
        for widget in (self._sources, self._list, self._have_one):
            choice.body.addWidget(widget, int(widget is self._list))

        self._preview = PreviewPane()
        self._reroll = button("Roll another", self._roll_another)
        self._cancel = button("Cancel", cancel)
        self._create = button(
            "", lambda: create(model.take()), primary=True, tip="Or press Enter in the list."
        )
        chosen = Card()
        chosen.body.addWidget(scrolled(self._preview), 1)
        chosen.body.addLayout(row(self._reroll, STRETCH, self._cancel, self._create))
        self._cards = row((choice, 1), (chosen, 1), spacing=CARD_GAP)
        self.whole_sheet = PaperPreview(paper)
        self.whole_sheet.hide()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show_whole_sheet)
        self.setLayout(row((self._cards, 1), (self.whole_sheet, 1), spacing=CARD_GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy = self.width() >= scaled(_ROOMY_WIDTH) and self.height() >= scaled(_ROOMY_HEIGHT)
        stack(self._cards, is_roomy)
        self.whole_sheet.setVisible(is_roomy)
        self._pause.start()

    def refresh(self, can_cancel: bool) -> None:
        self._cancel.setVisible(can_cancel)
        self._have_one.setVisible(not can_cancel)
        self._show()

    def _show(self) -> None:
        self.show_state(self.model.state())
        self._pause.start()

    def _show_whole_sheet(self) -> None:
        if self.whole_sheet.isVisible():
            self.whole_sheet.show_state(self.model.printout())

    def redraw(self, state: NewCharacterState) -> None:
        self._sources.set_options(state.sources, state.source)
        self._list.set_rows(state.rows)
        if self.table.chosen_key() != state.key:
            self.table.choose(state.key)
        self._preview.show_state(state.preview)
        self._reroll.setVisible(state.can_reroll)
        show_button(self._create, state.create)

    def _turn_to(self, source: str) -> None:
        self.search.clear()
        self.model.turn_to(source)
        self._show()
        self.search.setFocus()

    def _choose(self, key: str) -> None:
        self.model.choose(key)
        self._show()

    def _roll_another(self) -> None:
        self.model.reroll()
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._cancel.isVisible():
            self._cancel.click()
        else:
            super().keyPressEvent(event)
