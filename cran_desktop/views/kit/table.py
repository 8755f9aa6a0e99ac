"""A read-only table of text."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from cran_desktop.rules.core.text import sort_key
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.views.kit.keys import BY_KEYBOARD, ENTER
from cran_desktop.views.kit.table_model import Index, RowsModel
from cran_desktop.views.kit.theme import colour, scaled

ROW_HEIGHT = 30
DENSE_ROW_HEIGHT = 21
NARROWEST_CUT_COLUMN = 110
MEASURED_PER_COLUMN = 8
NAMES_CLAIM = 2  # To room that is short, where any other column's is 1.
# The most spare room that is put between a name and its values, and between one value and the next.
WIDEST_GAP = 150
WIDEST_OTHER_GAP = 36


class SimpleTable(QTableView):
    """A table of Rows, one of which can be chosen.

    `chosen` sends the key of the row that the user moves to, and `opened` sends it on Enter or a double click.
    `stretch` is the column that takes the spare room, as long as that keeps the next one near, and `right`
    are those aligned right. With `fit_to_rows` it is as tall as its rows and leaves scrolling to the page.
    Headers that are all empty are hidden. With `sheds_columns` it leaves out its last columns when it is too
    narrow for all to be read. With `several`, Shift, Ctrl and Ctrl+A choose more rows than one.
    """

    chosen = Signal(str)
    opened = Signal(str)

    def __init__(
        self,
        name: str,
        headers: Sequence[str],
        *,
        stretch: int = 0,
        right: Collection[int] = (),
        sortable: bool = False,
        fit_to_rows: bool = False,
        sheds_columns: bool = False,
        several: bool = False,
        empty_text: str = "",
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._stretch = stretch
        self._row_height = ROW_HEIGHT
        self._fit_to_rows = fit_to_rows
        self.empty_text = empty_text
        self._sheds_columns = sheds_columns
        self._given: list[Row] = []
        self._widths: list[int] = []
        self._filling = False
        self._model = RowsModel(self, headers, right)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setProperty("role", "rows")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if several else modes.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(DENSE_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(16)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(sortable)
        header.setSortIndicatorClearable(True)
        header.setSectionsClickable(sortable)
        header.sortIndicatorChanged.connect(self._refill)
        if fit_to_rows:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.selectionModel().selectionChanged.connect(self._selected)
        self.doubleClicked.connect(lambda index: self.opened.emit(self.rows[index.row()].key))
        self._measure()

    @property
    def rows(self) -> list[Row]:
        """The rows, in the order shown."""
        return self._model.rows

    def set_headers(self, headers: Sequence[str], right: Collection[int] = ()) -> None:
        """Gives the table other columns, and no rows."""
        self._model.beginResetModel()
        self._model.headers = headers
        self._model.right = right
        self._model.rows = []
        self._given = []
        self._model.endResetModel()
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._measure()

    def set_rows(self, rows: Iterable[Row | Sequence[str]]) -> None:
        """Shows these rows, and keeps the chosen one and the scroll. A row of bare cells has its number as its key."""
        given = [row if isinstance(row, Row) else Row(str(number), row) for number, row in enumerate(rows)]
        if given != self._given:
            self._given = given
            self._refill()

    def chosen_key(self) -> str:
        selected = self.selectionModel().selectedRows()
        return self.rows[selected[0].row()].key if selected else ""

    def chosen_keys(self) -> list[str]:
        """The keys of all the chosen rows, in the order shown."""
        numbers = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.rows[number].key for number in numbers]

    def choose_several(self, keys: Sequence[str]) -> None:
        """Chooses just those rows, without a signal."""
        self.choose(keys[0] if keys else "")
        flag = QItemSelectionModel.SelectionFlag
        wanted = set(keys[1:])
        # In runs, since Qt is slow with a thousand ranges of one row each.
        selection = QItemSelection()
        for is_wanted, run in groupby(range(len(self.rows)), lambda number: self.rows[number].key in wanted):
            if is_wanted:
                numbers = list(run)
                selection.select(self._model.index(numbers[0], 0), self._model.index(numbers[-1], 0))
        self._filling = True
        self.selectionModel().select(selection, flag.Select | flag.Rows)
        self._filling = False

    def choose(self, key: str) -> None:
        """Chooses a row, without a signal. A key that no row has chooses none."""
        number = next((number for number, row in enumerate(self.rows) if row.key == key), -1)
        self._filling = True
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self._model.index(number, 0), flag.ClearAndSelect | flag.Rows)
        self._filling = False

    def selectionCommand(
        self, index: Index, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """Keeps the chosen row on Ctrl+click, where Qt would leave none chosen and send no `chosen`."""
        command = super().selectionCommand(index, event)
        flag = QItemSelectionModel.SelectionFlag
        is_single = self.selectionMode() == QTableView.SelectionMode.SingleSelection
        return flag.NoUpdate if is_single and command & flag.Deselect else command

    def _selected(self) -> None:
        if not self._filling and self.selectionModel().hasSelection():
            self.chosen.emit(self.chosen_key())

    def _refill(self) -> None:
        keys = self.chosen_keys()
        scroll = self.verticalScrollBar().value()
        header = self.horizontalHeader()
        rows = list(self._given)
        by = header.sortIndicatorSection()
        if 0 <= by < len(self._model.headers):
            descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows.sort(key=lambda row: sort_key(row.cells[by]), reverse=descending)
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self._measure()
        if keys:
            self.choose_several(keys)
        self.verticalScrollBar().setValue(scroll)

    def _measure(self) -> None:
        """Measures only each column's longest texts, where Qt would ask Python about every cell."""
        self.horizontalHeader().setVisible(any(self._model.headers))
        self.verticalHeader().setDefaultSectionSize(scaled(self._row_height))
        metrics = self.fontMetrics()
        self._widths = []
        for column, title in enumerate(self._model.headers):
            longest = sorted({row.cells[column] for row in self.rows}, key=len)[-MEASURED_PER_COLUMN:]
            self._widths.append(round(max(map(metrics.horizontalAdvance, [title, *longest])) * 1.05) + 18)
        self._share_width()
        self.updateGeometry()

    def set_dense(self, dense: bool) -> None:
        """Sets the rows closer together, where height is short."""
        self._row_height = DENSE_ROW_HEIGHT if dense else ROW_HEIGHT
        self._measure()

    def show_column(self, column: int, shown: bool) -> None:
        """Shows or hides a column. The others share the room of a hidden one."""
        if self.isColumnHidden(column) == shown:
            self.setColumnHidden(column, not shown)
            self._share_width()

    def _share_width(self) -> None:
        room = self.viewport().width()
        widths = list(self._widths)
        if self._sheds_columns:
            while len(widths) > 1 and sum(min(one, scaled(NARROWEST_CUT_COLUMN)) for one in widths) > room:
                widths.pop()
            for column in range(len(self._widths)):
                self.setColumnHidden(column, column >= len(widths))
        widths = [0 if self.isColumnHidden(column) else width for column, width in enumerate(widths)]
        stretch = min(self._stretch, len(widths) - 1)
        # When room is short the widest columns give way, so that numbers stay whole. Names give way last.
        left = room
        claims = [NAMES_CLAIM if column == 0 else 1 for column in range(len(widths))]
        unserved = sum(claims)
        for column in sorted(range(len(widths)), key=lambda column: widths[column] / claims[column]):
            widths[column] = min(widths[column], left * claims[column] // unserved)
            left -= widths[column]
            unserved -= claims[column]
        for column, width in enumerate(self._with_spare_room(widths, stretch, left)):
            self.setColumnWidth(column, width)

    def _with_spare_room(self, widths: list[int], stretch: int, spare: int) -> list[int]:
        """The widths with the spare room shared out. What would part names from their values is left at the right."""
        shown = [column for column, width in enumerate(widths) if width]
        if not shown:
            return widths
        shares = dict.fromkeys(shown, 0)
        shares[stretch] = spare if stretch == shown[-1] else min(spare, scaled(WIDEST_GAP))
        spare -= shares[stretch]
        gap = min(spare // len(shown), scaled(WIDEST_OTHER_GAP))
        spare -= gap * len(shown)
        for column in shown:
            shares[column] += gap
        if shown[-1] not in self._model.right:
            shares[shown[-1]] += spare
        elif spare < scaled(WIDEST_OTHER_GAP):
            shares[stretch] += spare
        return [width + shares.get(column, 0) for column, width in enumerate(widths)]

    def sizeHint(self) -> QSize:
        header = self.horizontalHeader().sizeHint().height() if any(self._model.headers) else 0
        lines = len(self.rows) if self._fit_to_rows else 6
        if not lines and self.empty_text:
            lines = 2
        return QSize(
            min(sum(self._widths), scaled(520)),
            header + lines * scaled(self._row_height) + 2 * self.frameWidth(),
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(80), self.sizeHint().height() if self._fit_to_rows else scaled(70))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self.model():
            self._measure()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Qt only points at the first row, so Enter would do nothing and Down would skip it.
        if event.reason() in BY_KEYBOARD and not self.selectionModel().hasSelection():
            self.selectRow(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.selectionModel().hasSelection():
            self.opened.emit(self.chosen_key())
        else:
            super().keyPressEvent(event)

    def _paint_rows_to_the_edge(self) -> None:
        """Carries each row's rule and ground on past the last column."""
        left = self.horizontalHeader().length()
        width = self.viewport().width() - left
        if width <= 0 or not self.rows:
            return
        last = self.rowAt(self.viewport().height() - 1)
        with QPainter(self.viewport()) as painter:
            for number in range(max(0, self.rowAt(0)), last + 1 if last >= 0 else len(self.rows)):
                top = self.rowViewportPosition(number)
                height = self.rowHeight(number)
                if self.selectionModel().isRowSelected(number):
                    painter.fillRect(left, top, width, height, colour("chosen"))
                painter.fillRect(left, top + height - 1, width, 1, colour("border"))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        left = self.horizontalHeader().length()
        self.viewport().update(left, 0, self.viewport().width() - left, self.viewport().height())

    def indexAt(self, point: QPoint) -> QModelIndex:
        """Past the last column is still the row."""
        return super().indexAt(QPoint(min(point.x(), self.horizontalHeader().length() - 1), point.y()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._paint_rows_to_the_edge()
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                room = self.viewport().rect().adjusted(8, 0, -8, 0)
                painter.drawText(
                    room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty_text
                )
