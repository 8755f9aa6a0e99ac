"""The model that hands a SimpleTable's rows to Qt."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.views.kit.painting import LEFT, RIGHT
from cran_desktop.views.kit.text import tip_html
from cran_desktop.views.kit.theme import colour, font

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY = Qt.ItemDataRole.DisplayRole
TIP = Qt.ItemDataRole.ToolTipRole
SPOKEN = Qt.ItemDataRole.AccessibleTextRole
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole
INK = Qt.ItemDataRole.ForegroundRole
FONT = Qt.ItemDataRole.FontRole
SHORTEST_CUT_TEXT = 12


class RowsModel(QAbstractTableModel):
    """Rows of text under headers. The columns in `right` are aligned right."""

    def __init__(self, parent: QTableView, headers: Sequence[str], right: Collection[int]) -> None:
        super().__init__(parent)
        self.headers = headers
        self.right = right
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> object:
        if role not in (DISPLAY, ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        return self.headers[section] if role == DISPLAY else self._alignment(section)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return RIGHT if column in self.right else LEFT

    def data(self, index: Index, role: int = DISPLAY) -> object:
        row = self.rows[index.row()]
        column = index.column()
        if role in (DISPLAY, SPOKEN):
            return row.cells[column]
        if role == ALIGNMENT:
            return self._alignment(column)
        if role == INK and (tone := row.tones.get(column, "muted" if row.muted else "")):
            return colour(tone)
        if role == FONT and row.strong:
            return font(bold=True)
        if role == TIP:
            text = row.cells[column]
            return tip_html(row.tips.get(column, text if len(text) > SHORTEST_CUT_TEXT else ""))
        return None
