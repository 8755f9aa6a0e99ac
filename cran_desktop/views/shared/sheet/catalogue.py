"""The dialogs for choosing from one of the campaign's lists."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.catalogue import Catalogue, Offer
from cran_desktop.views.kit import (
    ENTER,
    Chips,
    Dialog,
    SearchBox,
    SearchList,
    SimpleTable,
    attempt,
    button,
    guarded,
    label,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button

NOTHING = "Nothing here. Try another search; the GM adds to these lists on the Campaign screen."


class CatalogueDialog(Dialog, SheetPane[Offer]):
    """A searchable list, from which Enter takes the chosen entry.

    A subclass adds the buttons that follow `take` in the footer, and then calls `refresh`.
    """

    part: Catalogue[Any]

    def __init__(self, parent: QWidget, catalogue: Catalogue[Any]) -> None:
        super().__init__(parent, catalogue.title)
        self.part = catalogue
        self.search = SearchBox()
        self.kinds = Chips("Kind")
        self.kinds.set_options(catalogue.kinds, "")
        headers = catalogue.headers
        self.table = SimpleTable(
            headers[0], headers, right=catalogue.number_columns, sortable=True, empty_text=NOTHING
        )
        self._status = label(role="strong")
        self._about = label(role="muted", wrap=True)
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._about.setFixedHeight(scaled(52))
        self.take = button("", self._take)
        self._list = SearchList(self.search, self.table, ranks=False)
        self._list.tools.addWidget(self.kinds)
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self._about)
        self.footer.insertWidget(0, self._status)
        self.kinds.chosen.connect(self._narrow)
        self._list.chosen.connect(self.show_chosen)
        self.table.opened.connect(guarded(self, self._enter))
        room = parent.window().height()
        self.resize(scaled(760), max(min(scaled(580), room), room * 3 // 4))
        self.search.setFocus()

    def refresh(self) -> None:
        self._list.set_rows(self.part.rows(self.kinds.chosen_key()))
        self.show_chosen()

    def show_chosen(self) -> None:
        """Shows the offer for the chosen row."""
        self.part.choose(self.table.chosen_key())
        super().refresh()

    def redraw(self, state: Offer) -> None:
        self._status.setText(state.status)
        self._about.setText(state.about)
        show_button(self.take, state.take)

    def acquire(self, verb: Callable[[], object]) -> None:
        """Runs a verb that changes the sheet, and shows the result."""
        verb()
        self.refresh()

    def _take(self) -> None:
        self.acquire(self.part.take)

    def _enter(self) -> None:
        self.acquire(self.part.enter)

    def _narrow(self) -> None:
        self.table.choose("")
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self.table.chosen_key() and attempt(self, self._enter):
            self.search.selectAll()
