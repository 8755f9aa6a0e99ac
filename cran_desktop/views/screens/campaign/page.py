"""What the Campaign screen's pages share: a searchable table, and beside it the chosen row or rows."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from cran_desktop.viewmodels.campaign.list_page import FormState, ListPageModel, ListState
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    EmptyState,
    Pane,
    RecordForm,
    SearchBox,
    SimpleTable,
    attempt,
    column,
    flush_typing,
    row,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign.several import SeveralCard

_DETAIL_WIDTH = 400
_SMALLEST_SHARE = 0.36  # Of the page's width, for the detail.
_LARGEST_SHARE = 0.53
_DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # The second is the one that a Mac calls Delete.

Model = TypeVar("Model", bound=ListPageModel)


class FormPane(RecordForm, Pane[FormState]):
    """A form whose state is its record."""

    def redraw(self, state: FormState) -> None:
        self.show_record(state.record)


class CampaignPage(QWidget):
    """A page of the Campaign screen. The screen's commands go to it, and do nothing where they have no meaning."""

    def refresh(self) -> None:
        raise NotImplementedError

    def reveal(self, key: str) -> None: ...

    def start_search(self) -> None: ...

    def add(self) -> None: ...

    def duplicate(self) -> None: ...

    def delete(self) -> None: ...


class ListPage(CampaignPage, Pane[ListState], Generic[Model]):
    """A page that is a list. A subclass adds to `tools` and `middle`, fills `detail`, and writes `show_chosen`."""

    detail_share = (
        0  # With one, the detail is so many times as wide as the list, and not the width of a form.
    )

    def __init__(
        self, model: Model, title: str, headers: Sequence[str], right: Collection[int] = (), stretch: int = 0
    ) -> None:
        super().__init__()
        self.model = model
        model.setParent(self)
        self.search = SearchBox(f"Search {title.lower()}")
        self.table = SimpleTable(
            title,
            headers,
            right=right,
            stretch=stretch,
            sortable=True,
            sheds_columns=True,
            several=model.takes_several,
        )
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.chosen.connect(self._rows_chosen)
        self.table.installEventFilter(self)
        self._table_or_empty = QStackedWidget()
        self._table_or_empty.addWidget(self.table)
        self.tools = row((self.search, 1))
        card = Card(title)
        card.body.addLayout(self.tools)
        card.body.addWidget(self._table_or_empty, 1)
        self.middle = column((card, 1), spacing=CARD_GAP)
        self.detail = Card()
        self._several = SeveralCard(
            lambda command: self.run(lambda: model.change_several(command)), self.delete
        )
        self._several.hide()
        cards = ((card, self.detail_share) for card in (self.detail, self._several))
        self.setLayout(row((self.middle, 1), *cards, spacing=CARD_GAP))

    def set_empty_state(self, empty: EmptyState) -> None:
        """Gives what stands in the table's place while the list is empty."""
        self._table_or_empty.addWidget(empty)

    def show_chosen(self) -> None:
        """Gives the panes of the chosen row their states."""
        raise NotImplementedError

    def refresh(self) -> None:
        place = self.table.currentIndex().row()
        self.table.set_rows(self.model.rows())
        self.model.refresh([one.key for one in self.table.rows])
        self.show_state(self.model.list_state())
        chosen = self.model.several or [self.model.key]
        if self.table.chosen_keys() != chosen:
            self.table.choose_several(chosen)
        if self.table.currentIndex().row() != place:
            self.table.scrollTo(self.table.currentIndex())
        self.detail.setVisible(bool(self.model.key) and not self.model.several)
        self._several.setVisible(bool(self.model.several))
        if self.model.several:
            self._several.show_state(self.model.several_state())
        elif self.model.key:
            self.show_chosen()

    def redraw(self, state: ListState) -> None:
        if self.search.text() != state.query:
            self.search.setText(state.query)
        self.table.empty_text = (
            "Nothing matches. Press Escape in the search to see everything." if state.query else ""
        )
        self._table_or_empty.setCurrentIndex(self._table_or_empty.count() - 1 if state.is_empty else 0)
        self._size_detail()

    def run(self, verb: Callable[[], object]) -> None:
        """Saves what is being typed into the chosen row, calls one of the model's verbs, and shows the result."""
        flush_typing()
        verb()
        self.refresh()

    def _rows_chosen(self) -> None:
        keys = self.table.chosen_keys()
        self.run(lambda: self.model.choose_several(keys))

    def reveal(self, key: str) -> None:
        self.run(lambda: self.model.reveal(key))

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _searched(self, query: str) -> None:
        if query != self.model.query:
            self.run(lambda: self.model.search(query))

    def _size_detail(self) -> None:
        if not self.detail_share:
            usual = min(scaled(_DETAIL_WIDTH), round(self.width() * _LARGEST_SHARE))
            for card in (self.detail, self._several):
                card.setFixedWidth(max(usual, round(self.width() * _SMALLEST_SHARE)))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._size_detail()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _DELETE_KEYS and self.model.key and not self.model.read_only:
            attempt(self, self.delete)
            return True
        return False
