"""The turn order: a card for each combatant, to click, drag or move by keyboard."""

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QDropEvent, QHoverEvent, QKeyEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cran_desktop.viewmodels.fight.turn_order import TurnOrderCard
from cran_desktop.views.kit import ENTER, make_scroll_bar_opaque, tip_html
from cran_desktop.views.kit.theme import colour, scaled
from cran_desktop.views.screens.fight.order_painter import LOWEST_CARD, TALLEST_CARD, paint_card

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_RAISED = QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver
_CARD_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
NEXT_IN_SIGHT = 2


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.cards: tuple[TurnOrderCard, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        card = self.cards[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip_html(card.spoken)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return card.spoken
        return card.name if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CARD_FLAGS if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, model: _Model) -> None:
        super().__init__(view)
        self._view = view
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Cards close up before the list has to scroll."""
        share = self._view.viewport().height() // max(1, len(self._model.cards))
        return QSize(scaled(150), max(scaled(LOWEST_CARD), min(scaled(TALLEST_CARD), share)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        paint_card(painter, option.rect, self._model.cards[index.row()], bool(option.state & _RAISED))


class OrderList(QListView):
    """The list of cards. The arrow keys look at a combatant; a click or Enter picks one."""

    looked_at = Signal(str)
    picked = Signal(str)
    moved = Signal(str, int)
    dropped = Signal()
    removed = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(self) -> None:
        self._pointed_at = -1
        super().__init__()
        self._model = _Model(self)
        self._filling = False
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        self.setAccessibleName("Turn order")
        self.setUniformItemSizes(True)
        # Qt then scrolls by moving what is painted, and paints only the cards that come into sight.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        make_scroll_bar_opaque(self)
        self.setMouseTracking(True)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._ask_for_menu)
        self.clicked.connect(lambda index: self.picked.emit(self.cards[index.row()].id))

    @property
    def cards(self) -> tuple[TurnOrderCard, ...]:
        return self._model.cards

    def show_cards(self, cards: tuple[TurnOrderCard, ...], selected: str) -> None:
        """Shows the cards with one selected, and scrolls only if the turn or its target has moved."""
        before = self._in_play()
        self._filling = True
        if len(cards) != len(self.cards):
            self._model.beginResetModel()
            self._model.cards = cards
            self._model.endResetModel()
        else:
            changed = [
                at
                for at, (old, new) in enumerate(zip(self.cards, cards, strict=True))
                if old is not new and old != new
            ]
            self._model.cards = cards
            for at in changed:
                self.update(self._model.index(at))
        self.setAutoScroll(self.hasFocus())
        self.setCurrentIndex(self._index_of(selected))
        self.setAutoScroll(True)
        if self._in_play() != before:
            self._bring_into_sight()
        self._filling = False

    def _in_play(self) -> list[tuple[str, bool]]:
        return [(card.id, card.acting) for card in self.cards if card.acting or card.targeted]

    def _bring_into_sight(self) -> None:
        """Scrolls to whoever is acting; if there is room, also to those who come next, and then to the target."""
        acting = [at for at, card in enumerate(self.cards) if card.acting]
        targets = [at for at, card in enumerate(self.cards) if card.targeted]
        coming = [min(at + NEXT_IN_SIGHT, len(self.cards) - 1) for at in acting]
        height = self.visualRect(self._model.index(0)).height()
        room = self.viewport().height()
        near = [at for at in targets if all((abs(at - other) + 1) * height <= room for other in acting)]
        # One move, since each would have the cards that it passes painted.
        top = self.verticalScrollBar().value()
        for at in (*near, *coming, *acting):
            top = min(max(top, (at + 1) * height - room), at * height)
        self.verticalScrollBar().setValue(top)

    def viewportEvent(self, event: QEvent) -> bool:
        """Notes the card that is pointed at. Qt has it painted again, but does not tell which it is."""
        if event.type() in (QEvent.Type.Leave, QEvent.Type.HoverLeave):
            self._pointed_at = -1
        elif isinstance(event, QHoverEvent):
            self._pointed_at = self.indexAt(event.position().toPoint()).row()
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        dragging = self.state() == QListView.State.DraggingState
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour("card"))
            if not dragging:
                self._paint_cards_in(painter, event.region())
        if dragging:
            super().paintEvent(event)  # With the mark of where the card would drop.

    def _paint_cards_in(self, painter: QPainter, exposed: QRegion) -> None:
        """Paints only those cards. Qt would paint all from the first of them to the last."""
        raised = [self._pointed_at, *(index.row() for index in self.selectedIndexes())]
        first = self.visualRect(self._model.index(0))
        height = max(1, first.height())
        top = self.verticalOffset()
        in_sight = range(top // height, (top + self.viewport().height()) // height + 1)
        for at in in_sight:
            room = first.translated(0, at * height)
            if at < len(self.cards) and exposed.intersects(room):
                paint_card(painter, room, self.cards[at], at in raised)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self.doItemsLayout()
            self._bring_into_sight()

    def _index_of(self, who: str) -> QModelIndex:
        return self._model.index(next((at for at, card in enumerate(self.cards) if card.id == who), -1))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._filling:
            self.looked_at.emit(self.cards[current.row()].id)

    def _ask_for_menu(self, point: QPoint) -> None:
        index = self.indexAt(point) if self.indexAt(point).isValid() else self.currentIndex()
        if index.isValid():
            self.menu_wanted.emit(self.cards[index.row()].id, self.viewport().mapToGlobal(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        key = event.key()
        with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if row >= 0 and key in ENTER:
            self.picked.emit(self.cards[row].id)
        elif row >= 0 and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(self.cards[row].id)
        elif row >= 0 and with_control and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.moved.emit(self.cards[row].id, row + (1 if key == Qt.Key.Key_Down else -1))
        elif event.text().isdecimal():
            event.ignore()  # It is the start of a roll, not of a name.
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """Only asks for the move: the list changes when the fight has."""
        row = self.currentIndex().row()
        point = event.position().toPoint()
        under = self.indexAt(point)
        gap = len(self.cards)
        if under.isValid():
            below = point.y() > self.visualRect(under).center().y()
            gap = under.row() + 1 if below else under.row()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QListView.State.NoState)
        self.moved.emit(self.cards[row].id, gap - 1 if gap > row else gap)
        self.viewport().update()
        self.dropped.emit()
