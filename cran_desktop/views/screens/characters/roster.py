"""The roster as a list, which draws only the rows in sight."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from cran_desktop.viewmodels.characters.roster import Index, Roster
from cran_desktop.views.kit import rounded, tip_html, write
from cran_desktop.views.kit.painting import shrunk_to_fit
from cran_desktop.views.kit.portraits import paint_portrait
from cran_desktop.views.kit.theme import colour, font, scaled

ROW_HEIGHT = 48
SECTION_HEIGHT = 28


class _Rows(QStyledItemDelegate):
    """Draws a section's title, or a name over its summary beside any portrait."""

    def __init__(self, view: QTableView, roster: Roster) -> None:
        super().__init__(view)
        self._roster = roster

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        heading = self._roster.rows[index.row()]
        if not heading.id:
            write(
                painter, option.rect.adjusted(5, 4, 0, 0), heading.name.upper(), font(11, bold=True), "muted"
            )
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = QRectF(option.rect).adjusted(0.5, 2.5, -0.5, -2.5)
        outline = rounded(box, 6)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillPath(outline, colour("chosen"))
            painter.strokePath(outline, colour("accent"))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillPath(outline, colour("raised"))
        stripe = QRectF(box.left() + 5, box.top() + 7, 3, box.height() - 14)
        painter.fillPath(rounded(stripe, 1.5), colour("foes" if heading.group == "foe" else "party"))
        room = QRectF(option.rect).adjusted(13, scaled(7), -4, -scaled(7))
        room = paint_portrait(painter, room, self._roster.workspace.picture_of(heading.id), gap=4)
        line = QRectF(room.left() + 2, room.top(), room.width() - 2, scaled(17))
        write(painter, line, heading.name, font(bold=True), "text")
        summary = self._roster.summary(heading.id)
        face = shrunk_to_fit(summary, font(12), line.width())
        write(painter, line.translated(0, scaled(17)), summary, face, "muted")
        painter.restore()

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if index.isValid() and (heading := self._roster.rows[index.row()]).id:
            QToolTip.showText(
                event.globalPos(), tip_html(f"{heading.name}\n{self._roster.summary(heading.id)}"), view
            )
        return True


class RosterList(QTableView):
    """The list of the party and the foes. `chosen` sends the id of the sheet that the user moves to.

    It is a table of one column, since a list would measure every row to give the section titles less room.
    """

    chosen = Signal(str)
    delete_asked = Signal()

    def __init__(self, roster: Roster) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self._roster = roster
        self._choosing = False
        self._short_rows: list[int] = []
        self.setAccessibleName("Characters")
        self.setProperty("role", "roster")
        self.setModel(roster)
        self.setItemDelegate(_Rows(self, roster))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        roster.modelReset.connect(self._size_rows)
        self.selectionModel().selectionChanged.connect(self._selected)

    def choose(self, sheet_id: str) -> None:
        """Marks the sheet's row, without a signal."""
        self._choosing = True
        self.setCurrentIndex(self._roster.index(self._roster.number_of(sheet_id)))
        self._choosing = False

    def _selected(self) -> None:
        if not self._choosing and (selected := self.selectedIndexes()):
            self.chosen.emit(self._roster.rows[selected[0].row()].id)

    def _size_rows(self) -> None:
        # Only a new default takes back the height of rows that were section titles before.
        self.verticalHeader().setDefaultSectionSize(scaled(SECTION_HEIGHT))
        self.verticalHeader().setDefaultSectionSize(scaled(ROW_HEIGHT))
        # A row's height outlives a reset of the model, though the title may have moved.
        for number in self._short_rows:
            self.setRowHeight(number, scaled(ROW_HEIGHT))
        self._short_rows = self._roster.section_rows
        for number in self._short_rows:
            self.setRowHeight(number, scaled(SECTION_HEIGHT))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self._size_rows()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self.delete_asked.emit()
        else:
            super().keyPressEvent(event)
