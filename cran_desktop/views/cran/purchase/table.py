"""The campaign's skills, with − and + drawn in each row, so that a long list opens as fast as a short one."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cran_desktop.viewmodels.cran.purchase.basket import LEVEL, LOWER, PRICE, RAISE
from cran_desktop.views.kit import ENTER, Index, SimpleTable, rounded
from cran_desktop.views.kit.theme import colour, font, scaled
from cran_desktop.views.shared.sheet.stepping import step_of

STEP_OF_COLUMN = {LOWER: -1, RAISE: 1}


class _Steps(QStyledItemDelegate):
    """Draws the level between two buttons."""

    def __init__(self, table: "SkillTable") -> None:
        super().__init__(table)
        self._table = table

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        row = self._table.rows[index.row()]
        column = index.column()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if column in STEP_OF_COLUMN:
            box = QRectF(0, 0, scaled(24), scaled(22))
            box.moveCenter(QRectF(option.rect).center() + QPointF(0.5, -0.5))
            if row.tones[column] != "disabled":
                painter.fillPath(
                    rounded(box, 5),
                    colour("hover" if option.state & QStyle.StateFlag.State_MouseOver else "raised"),
                )
            painter.strokePath(
                rounded(box, 5), colour("border" if row.tones[column] == "disabled" else "outline")
            )
        painter.setFont(font(bold=row.strong and column == LEVEL))
        painter.setPen(colour(row.tones[column]))
        painter.drawText(option.rect.adjusted(0, 0, 0, -2), Qt.AlignmentFlag.AlignCenter, row.cells[column])
        painter.restore()


class SkillTable(SimpleTable):
    """The list of skills. `stepped` asks for a skill to go one level up or down."""

    stepped = Signal(str, int)

    def __init__(self) -> None:
        # The headings are wide enough for "10 → 11" and a long price, so that no button moves under the pointer.
        headers = ["Skill", "Type", "", "    Level    ", "", "Next level, exp"]
        empty = "No skill to show. Try another search; the GM adds skills on the Campaign screen."
        super().__init__("Skills", headers, right=[PRICE], empty_text=empty)
        self.setAccessibleDescription(
            "Plus or the right arrow raises the chosen skill; minus or the left arrow lowers it."
        )
        self.setMouseTracking(True)
        steps = _Steps(self)
        for column in (LOWER, LEVEL, RAISE):
            self.setItemDelegateForColumn(column, steps)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.column() in STEP_OF_COLUMN:
            self.stepped.emit(self.rows[index.row()].key, STEP_OF_COLUMN[index.column()])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks are two levels."""
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = step_of(event)
        if step and self.chosen_key():
            self.stepped.emit(self.chosen_key(), step)
        elif event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)
