"""The turn order: a row for each combatant or fold, to click, drag or move by keyboard."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QHoverEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cran_desktop.viewmodels.fight.order_rows import GONE, Fold, Row, TurnOrderCard, members_of, shown_in
from cran_desktop.views.kit import ENTER, announce, make_scroll_bar_opaque, tip_html
from cran_desktop.views.kit.table_model import ROOT, Index
from cran_desktop.views.kit.theme import colour, scaled
from cran_desktop.views.screens.fight.fold_painter import fold_height, paint_fold, pips_of
from cran_desktop.views.screens.fight.order_painter import LOWEST_CARD, TALLEST_CARD, paint_card

_RAISED = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver
_CARD_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_UP_AND_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
NEXT_IN_SIGHT = 2


class _Model(QAbstractListModel):
    """The rows with their heights, whoever is looked at, and the member of a fold who is pointed at."""

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: tuple[Row, ...] = ()
        self.heights: list[int] = []
        self.looked_at = ""
        self.pointed_at: TurnOrderCard | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip_html((self.pointed_at or row).spoken)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return row.spoken
        return row.name if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CARD_FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def paint(self, painter: QPainter, room: QRect, at: int, raised: bool) -> None:
        row = self.rows[at]
        if isinstance(row, Fold):
            paint_fold(painter, room, row, raised, self.looked_at)
        else:
            paint_card(painter, room, row, raised)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, model: _Model) -> None:
        super().__init__(view)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._model.heights[index.row()])  # A row is as wide as the list, however narrow.

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._model.paint(painter, option.rect, index.row(), bool(option.state & _RAISED))


class OrderList(QListView):
    """The list of rows. A click or an arrow key looks at a combatant; a double click or Enter picks one.

    In a fold, ← and → go from member to member, and Space or a click on its name opens and closes it. With Ctrl or
    Shift, a click selects one more, as do Shift+Space and Shift with ↑ or ↓.
    """

    looked_at = Signal(str)
    clicked_on = Signal(str)
    picked = Signal(str)
    selection_toggled = Signal(tuple)  # Some ids.
    side_selected = Signal(str)
    selection_cleared = Signal()
    toggled = Signal(str, bool)  # A fold's key, and whether it was by the mouse.
    moved = Signal(tuple, str)  # Some ids, and that of the one before whom they go.
    dropped = Signal()
    removed = Signal(str)
    menu_wanted = Signal(tuple, QPoint)

    def __init__(self) -> None:
        self._pointed_at = -1
        super().__init__()
        self._model = _Model(self)
        self._filling = False
        self._pressed_at = QPoint()
        self._is_adding = False
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        self.setAccessibleName("Turn order")
        # Qt then scrolls by moving what is painted, and paints only the cards that come into sight.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        make_scroll_bar_opaque(self)
        self.setMouseTracking(True)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._model.rows

    def show_rows(self, rows: tuple[Row, ...], selected: str) -> None:
        """Shows the rows with someone selected, and scrolls only if the turn or its target has moved."""
        model = self._model
        before = self._in_play()
        current = self._current_row()
        self._filling = True
        heights = self._heights_of(rows)
        if heights != model.heights:
            model.beginResetModel()
            model.rows = rows
            model.heights = heights
            model.endResetModel()
            self.doItemsLayout()
        else:
            changed = [at for at, old in enumerate(self.rows) if old is not rows[at] and old != rows[at]]
            model.rows = rows
            for at in changed:
                self.update(model.index(at))
        for who in {model.looked_at, selected} if model.looked_at != selected else ():
            self.update(model.index(self._row_of(who)))
        model.looked_at = selected
        self.setAutoScroll(self.hasFocus())
        self.setCurrentIndex(model.index(self._row_to_stand_on(current, selected)))
        self.setAutoScroll(True)
        if self._in_play() != before:
            self._bring_into_sight()
        self._filling = False

    @staticmethod
    def least_height_of(rows: tuple[Row, ...]) -> int:
        """The height in which these rows need not scroll."""
        return sum(fold_height(row) if isinstance(row, Fold) else scaled(LOWEST_CARD) for row in rows)

    def _heights_of(self, rows: tuple[Row, ...]) -> list[int]:
        """Cards close up before the list has to scroll."""
        folds = [fold_height(row) if isinstance(row, Fold) else 0 for row in rows]
        share = (self.viewport().height() - sum(folds)) // max(1, folds.count(0))
        card = max(scaled(LOWEST_CARD), min(scaled(TALLEST_CARD), share))
        return [height or card for height in folds]

    def _row_of(self, who: str) -> int:
        return next(
            (at for at, row in enumerate(self.rows) if any(one.id == who for one in shown_in(row))), -1
        )

    def _row_to_stand_on(self, current: Row | None, selected: str) -> int:
        """That of whoever is selected, unless the keyboard is on the name of a fold, where it looks at nobody."""
        if isinstance(current, Fold) and self.hasFocus():
            for at, row in enumerate(self.rows):
                is_same = isinstance(row, Fold) and row.key == current.key and row.name == current.name
                if is_same and not (current.has_pips and isinstance(row, Fold) and row.has_pips):
                    return at
        return self._row_of(selected)

    def _current_row(self) -> Row | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def _in_play(self) -> list[tuple[str, bool]]:
        cards = (card for row in self.rows for card in shown_in(row))
        return [(card.id, card.acting) for card in cards if card.acting or card.targeted]

    def _bring_into_sight(self) -> None:
        """Scrolls to whoever is acting; if there is room, also to those who come next, and then to the target."""
        in_play = self._in_play()
        acting = [self._row_of(who) for who, acts in in_play if acts]
        targets = [self._row_of(who) for who, acts in in_play if not acts]
        coming = [min(at + NEXT_IN_SIGHT, len(self.rows) - 1) for at in acting]
        tops = [0, *accumulate(self._model.heights)]
        room = self.viewport().height()
        near = [
            at
            for at in targets
            if all(tops[max(at, other) + 1] - tops[min(at, other)] <= room for other in acting)
        ]
        # One move, since each would have the cards that it passes painted.
        top = self.verticalScrollBar().value()
        for at in (*near, *coming, *acting):
            top = min(max(top, tops[at + 1] - room), tops[at])
        self.verticalScrollBar().setValue(top)

    def _card_at(self, point: QPoint) -> TurnOrderCard | None:
        """Whoever has their card or their pip at a point."""
        index = self.indexAt(point)
        row = self.rows[index.row()] if index.isValid() else None
        if not isinstance(row, Fold):
            return row
        return next((one for pip, one in pips_of(row, self.visualRect(index)) if pip.contains(point)), None)

    def viewportEvent(self, event: QEvent) -> bool:
        """Notes the card that is pointed at. Qt has it painted again, but does not tell which it is."""
        if event.type() in (QEvent.Type.Leave, QEvent.Type.HoverLeave):
            self._pointed_at = -1
        elif isinstance(event, QHoverEvent):
            self._pointed_at = self.indexAt(event.position().toPoint()).row()
            self._model.pointed_at = self._card_at(event.position().toPoint())
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        dragging = self.state() == QListView.State.DraggingState
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour("card"))
            if not dragging:
                self._paint_rows_in(painter, event.region())
        if dragging:
            super().paintEvent(event)  # With the mark of where the card would drop.

    def _paint_rows_in(self, painter: QPainter, exposed: QRegion) -> None:
        """Paints only those rows. Qt would paint all from the first of them to the last."""
        raised = [self._pointed_at, *(index.row() for index in self.selectedIndexes())]
        bottoms = list(accumulate(self._model.heights))
        top = self.verticalOffset()
        for at in range(bisect(bottoms, top), min(len(bottoms), bisect(bottoms, top + self.height()) + 1)):
            height = self._model.heights[at]
            room = QRect(0, bottoms[at] - height - top, self.viewport().width(), height)
            if exposed.intersects(room):
                self._model.paint(painter, room, at, at in raised)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size() != event.oldSize():
            self._model.heights = self._heights_of(self.rows)
            self.doItemsLayout()
            self._bring_into_sight()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._filling and (cards := self._walked_in(self.rows[current.row()])):
            self.looked_at.emit(cards[0].id)

    @staticmethod
    def _walked_in(row: Row | None) -> tuple[TurnOrderCard, ...]:
        """Those whom the keyboard can be on in a row."""
        return () if row is None or (isinstance(row, Fold) and not row.has_pips) else members_of(row)

    def _current_card(self) -> TurnOrderCard | None:
        cards = self._walked_in(self._current_row())
        return next((one for one in cards if one.id == self._model.looked_at), cards[0] if cards else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        card = self._card_at(self._pressed_at)
        row = self.indexAt(self._pressed_at).row()
        self._is_adding = event.button() == Qt.MouseButton.LeftButton and bool(event.modifiers() & _ADDING)
        if self._is_adding:
            if row >= 0:
                self._toggle_selection(members_of(card or self.rows[row]))
            return
        self._filling = True
        super().mousePressEvent(event)
        self._filling = False
        if card:
            self.looked_at.emit(card.id)

    def _toggle_selection(self, cards: Iterable[TurnOrderCard]) -> None:
        self.selection_toggled.emit(tuple(one.id for one in cards))

    def _selects_by_key(self, event: QKeyEvent) -> bool:
        """Acts on a key that changes the selection, and says whether it was one."""
        row = self._current_row()
        card = self._current_card()
        with_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if row and with_shift and event.key() == Qt.Key.Key_Space:
            self._toggle_selection(members_of(card or row))
        elif row and with_shift and event.key() in _UP_AND_DOWN:
            at = min(max(0, self.currentIndex().row() + _UP_AND_DOWN[event.key()]), len(self.rows) - 1)
            passed = (*shown_in(row), *shown_in(self.rows[at]))
            self.setCurrentIndex(self._model.index(at))
            self._toggle_selection(one for one in dict.fromkeys(passed) if not one.selected)
        elif card and event.matches(QKeySequence.StandardKey.SelectAll):
            self.side_selected.emit(card.id)
        elif event.key() == Qt.Key.Key_Escape and any(
            one.selected for row in self.rows for one in shown_in(row)
        ):
            self.selection_cleared.emit()
        else:
            return False
        return True

    def _clicked(self, index: Index) -> None:
        if self._is_adding:
            return
        row = self.rows[index.row()]
        if card := self._card_at(self._pressed_at):
            self.clicked_on.emit(card.id)
        elif isinstance(row, Fold):
            self.toggled.emit(row.key, True)

    def _double_clicked(self) -> None:
        if not self._is_adding and (card := self._card_at(self._pressed_at)):
            self.picked.emit(card.id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The menu of one combatant, or on a fold's name that of all its members."""
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse and self.indexAt(event.pos()).isValid()
        row = self.rows[self.indexAt(event.pos()).row()] if by_mouse else self._current_row()
        card = self._card_at(event.pos()) if by_mouse else self._current_card()
        if row:
            self.menu_wanted.emit(tuple(one.id for one in members_of(card or row)), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._selects_by_key(event):
            return
        at = self.currentIndex().row()
        row = self._current_row()
        card = self._current_card()
        key = event.key()
        with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if card and key in ENTER:
            self.picked.emit(card.id)
        elif isinstance(row, Fold) and key in (*ENTER, Qt.Key.Key_Space) and not with_control:
            self.toggled.emit(row.key, False)
        elif card and isinstance(row, Fold) and key in _SIDEWAYS:
            beside = row.members[(row.members.index(card) + _SIDEWAYS[key]) % len(row.members)]
            self.looked_at.emit(beside.id)
            announce(self, beside.spoken)
        elif card and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(card.id)
        elif row and with_control and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._move_by(at, 1 if key == Qt.Key.Key_Down else -1)
        elif event.text().isdecimal():
            event.ignore()  # It is the start of a roll, not of a name.
        else:
            super().keyPressEvent(event)

    def _move_by(self, at: int, step: int) -> None:
        """Moves a row past the next one that has someone else in it."""
        own = members_of(self.rows[at])
        beyond = range(at + step, len(self.rows) if step > 0 else -1, step)
        others = (other for other in beyond if any(one not in own for one in shown_in(self.rows[other])))
        if (passed := next(others, None)) is not None:
            self._move(at, passed + 1 if step > 0 else passed)

    def _move(self, at: int, gap: int) -> None:
        """Asks for a row to go into the gap above another. The list changes when the fight has."""
        following = self.rows[gap] if gap < len(self.rows) else None
        is_last = following is None or (isinstance(following, Fold) and following.key == GONE)
        before = "" if following is None or is_last else members_of(following)[0].id
        self.moved.emit(tuple(one.id for one in members_of(self.rows[at])), before)

    def dropEvent(self, event: QDropEvent) -> None:
        point = event.position().toPoint()
        under = self.indexAt(point)
        gap = len(self.rows)
        if under.isValid():
            below = point.y() > self.visualRect(under).center().y()
            gap = under.row() + 1 if below else under.row()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QListView.State.NoState)
        self._move(self.currentIndex().row(), gap)
        self.viewport().update()
        self.dropped.emit()
