"""A dialog for choosing from one of the campaign's lists."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit import (
    ENTER,
    Chips,
    Dialog,
    Row,
    SearchBox,
    SearchList,
    SimpleTable,
    attempt,
    guarded,
    label,
)
from cran_desktop.views.kit.theme import scaled

NOTHING = "Nothing here. Try another search; the GM adds to these lists on the Campaign screen."


class EntryPicker(Dialog):
    """A subclass gives the `rows`, can `describe` one, and says what it is to `take` the chosen one."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        headers: Sequence[str],
        kinds: Mapping[str, str],
        right: Collection[int],
    ) -> None:
        super().__init__(parent, title)
        self.search = SearchBox()
        self.kinds = Chips("Kind")
        self.kinds.set_options(kinds.items(), "")
        self.table = SimpleTable(headers[0], headers, right=right, sortable=True, empty_text=NOTHING)
        self.status = label(role="strong")
        self.about = label(role="muted", wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(scaled(52))
        self._list = SearchList(self.search, self.table, ranks=False)
        self._list.tools.addWidget(self.kinds)
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self.about)
        self.footer.insertWidget(0, self.status)
        self.kinds.chosen.connect(self._filter)
        self._list.chosen.connect(self._show_chosen)
        self.table.opened.connect(guarded(self, self.take))
        self.resize(scaled(760), min(scaled(580), parent.window().height()))
        self.search.setFocus()

    def rows(self, kind: str) -> list[Row]:
        """All of that kind, whatever is being searched for."""
        raise NotImplementedError

    def describe(self, key: str) -> str:
        """Also readies the buttons. `key` is "" when nothing is listed."""
        raise NotImplementedError

    def take(self) -> None:
        raise NotImplementedError

    def _filter(self) -> None:
        self.table.choose("")
        self.refresh()

    def refresh(self) -> None:
        self._list.set_rows(self.rows(self.kinds.chosen_key()))
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.about.setText(self.describe(self.table.chosen_key()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self.table.chosen_key() and attempt(self, self.take):
            self.search.selectAll()
