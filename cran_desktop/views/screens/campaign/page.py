"""What the Campaign screen's pages share: a searchable table, and beside it the chosen row."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    EmptyState,
    Row,
    SearchBox,
    SimpleTable,
    attempt,
    column,
    flush_typing,
    row,
)
from cran_desktop.views.kit.theme import scaled

DETAIL_WIDTH = 400


class CampaignPage(QWidget):
    """The screen's commands go to whichever page shows. Each does nothing where it has no meaning."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.read_only = workspace.campaign.info.for_player

    def refresh(self) -> None:
        raise NotImplementedError

    def reveal(self, key: str) -> None: ...

    def start_search(self) -> None: ...

    def add(self) -> None: ...

    def duplicate(self) -> None: ...

    def delete(self) -> None: ...


class ListPage(CampaignPage):
    """A subclass gives `rows` and `show_chosen`, adds to `tools` and `middle`, and fills `detail`."""

    def __init__(
        self,
        workspace: Workspace,
        title: str,
        headers: Sequence[str],
        right: Collection[int] = (),
        stretch: int = 0,
    ) -> None:
        super().__init__(workspace)
        self.key = ""
        self.search = SearchBox(f"Search {title.lower()}")
        self.search.textChanged.connect(self._searched)
        self.table = SimpleTable(
            title, headers, right=right, stretch=stretch, sortable=True, sheds_columns=True
        )
        self.table.chosen.connect(self.choose)
        self.table.installEventFilter(self)
        self.search.returnPressed.connect(self.table.setFocus)
        self._shown = QStackedWidget()
        self._shown.addWidget(self.table)
        self.card = Card(title)
        self.tools = row((self.search, 1))
        self.card.body.addLayout(self.tools)
        self.card.body.addWidget(self._shown, 1)
        self.middle = column((self.card, 1), spacing=CARD_GAP)
        self.detail = Card()
        self.setLayout(row((self.middle, 1), self.detail, spacing=CARD_GAP))

    def set_empty_state(self, empty: EmptyState) -> None:
        self._shown.addWidget(empty)

    def rows(self) -> list[Row]:
        """Those that the search lets through."""
        raise NotImplementedError

    def exists(self, key: str) -> bool:
        raise NotImplementedError

    def show_chosen(self, is_new: bool) -> None:
        """`is_new` when it is another row than last time. `key` is empty when the list is."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._show(self.key)

    def choose(self, key: str) -> None:
        flush_typing()
        self._show(key)

    def reveal(self, key: str) -> None:
        self.choose(key if self.exists(key) else self.key)
        if self.exists(key) and self.table.chosen_key() != key:
            self.show_all()

    def show_all(self) -> None:
        self.search.clear()

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _searched(self) -> None:
        self.refresh()
        if self.table.rows and (self.search.text() or not self.table.chosen_key()):
            self.choose(self.table.rows[0].key)

    def _show(self, key: str) -> None:
        place = max(0, self.table.currentIndex().row())
        query = self.search.text()
        self.table.empty_text = (
            "Nothing matches. Press Escape in the search to see everything." if query else ""
        )
        self.table.set_rows(self.rows())
        listed = self.table.rows
        if not self.exists(key):
            key = listed[min(place, len(listed) - 1)].key if listed else ""
        is_new = key != self.key
        self.key = key
        self.table.choose(key)
        if is_new or self.table.currentIndex().row() != place:
            self.table.scrollTo(self.table.currentIndex())
        self._shown.setCurrentIndex(0 if listed or query else self._shown.count() - 1)
        self._size_detail()
        self.detail.setVisible(bool(key))
        self.show_chosen(is_new)

    def _size_detail(self) -> None:
        self.detail.setFixedWidth(max(scaled(DETAIL_WIDTH), self.width() // 3))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._size_detail()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = (
            event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        )
        if pressed == Qt.Key.Key_Delete and self.key and not self.read_only:
            attempt(self, self.delete)
            return True
        return False
