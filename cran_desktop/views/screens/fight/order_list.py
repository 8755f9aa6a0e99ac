"""The turn order: a card for each combatant, to click, drag or move by keyboard."""

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cran_desktop.rules.combat.fight import FOES, PARTY
from cran_desktop.viewmodels.fight.turn_order import TurnOrderCard
from cran_desktop.views.kit import ENTER, LEFT, RIGHT, rounded, tip_html, write
from cran_desktop.views.kit.theme import colour, font, scaled
from cran_desktop.views.shared.health import health_fill

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
LOWEST_CARD = 40
TALLEST_CARD = 57
NEXT_IN_SIGHT = 2


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.cards: list[TurnOrderCard] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        card = self.cards[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip_html(card.spoken)
        return {Qt.ItemDataRole.DisplayRole: card.name, Qt.ItemDataRole.AccessibleTextRole: card.spoken}.get(
            Qt.ItemDataRole(role)
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        )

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
        card = self._model.cards[index.row()]
        frame = QRectF(option.rect).adjusted(1, 1, -1, -2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if card.acting or option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.fillPath(rounded(frame, 6), colour("chosen" if card.acting else "raised"))
        if card.acting or card.targeted:
            style = Qt.PenStyle.SolidLine if card.acting else Qt.PenStyle.DashLine
            painter.strokePath(
                rounded(frame, 6), QPen(colour("accent" if card.acting else "muted"), 1.2, style)
            )
        stripe = QRectF(frame.left() + 2, frame.top() + 5, 3, frame.height() - 10)
        painter.fillPath(
            rounded(stripe, 1.5), colour({PARTY: "party", FOES: "foes"}.get(card.side, "shield"))
        )
        spare = (option.rect.height() - scaled(LOWEST_CARD)) / 8
        inner = frame.adjusted(scaled(12), 1 + 1.5 * spare, -scaled(8), -1 - spare)
        name = QRectF(inner.left(), inner.top(), inner.width(), scaled(16) + spare)
        bar = QRectF(inner.left(), name.bottom() + 1 + spare / 2, inner.width(), scaled(4) + spare)
        self._paint_name(painter, name, card)
        self._paint_bar(painter, bar, card)
        self._paint_state(painter, QRectF(bar.bottomLeft(), inner.bottomRight()), card)
        painter.restore()

    def _paint_name(self, painter: QPainter, room: QRectF, card: TurnOrderCard) -> None:
        key = (
            QKeySequence(f"Alt+{card.key}").toString(QKeySequence.SequenceFormat.NativeText)
            if card.key
            else ""
        )
        room = _write(painter, room, card.rank, "muted", RIGHT)
        room = _write(painter, room, key, "muted", RIGHT, pixels=10)
        mark = "▶ " if card.acting else "✓ " if card.has_acted and card.vitals.state == "active" else ""
        _write(
            painter,
            room,
            mark + card.name,
            "text" if card.vitals.state == "active" else "muted",
            LEFT,
            13,
            True,
        )

    def _paint_bar(self, painter: QPainter, bar: QRectF, card: TurnOrderCard) -> None:
        share = card.vitals.share_left
        painter.fillPath(rounded(bar, bar.height() / 2), colour("track"))
        left = QRectF(bar.left(), bar.top(), bar.width() * share, bar.height())
        painter.fillPath(rounded(left, bar.height() / 2), colour(health_fill(share)))

    def _paint_state(self, painter: QPainter, room: QRectF, card: TurnOrderCard) -> None:
        vitals = card.vitals
        room = _write(painter, room, card.vitals.health, "muted", LEFT)
        if vitals.state != "active":
            _write(painter, room, vitals.state, "harm", RIGHT)
            return
        room = _write(painter, room, ", ".join(vitals.alerts), "warn", RIGHT, bold=True)
        side = [] if card.side in (PARTY, FOES) else [card.side]
        _write(painter, room, " · ".join(filter(None, [*side, *card.notes, vitals.doing])), "muted", RIGHT)


def _write(
    painter: QPainter,
    room: QRectF,
    text: str,
    ink: str,
    side: Qt.AlignmentFlag,
    pixels: int = 12,
    bold: bool = False,
) -> QRectF:
    """Returns the room that is left."""
    if not text:
        return room
    used = write(painter, room, text, font(pixels, bold=bold), ink, side) + scaled(8)
    return room.adjusted(used, 0, 0, 0) if side == LEFT else room.adjusted(0, 0, -used, 0)


class OrderList(QListView):
    """The arrow keys look at a combatant; a click or Enter picks one."""

    looked_at = Signal(str)
    picked = Signal(str)
    moved = Signal(str, int)
    dropped = Signal()
    removed = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self._filling = False
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        self.setAccessibleName("Turn order")
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._ask_for_menu)
        self.clicked.connect(lambda index: self.picked.emit(self.cards[index.row()].id))

    @property
    def cards(self) -> list[TurnOrderCard]:
        return self._model.cards

    def show_cards(self, cards: list[TurnOrderCard], selected: str) -> None:
        before = self._in_play()
        self._filling = True
        if len(cards) != len(self.cards):
            self._model.beginResetModel()
            self._model.cards = cards
            self._model.endResetModel()
        elif cards != self.cards:
            self._model.cards = cards
            self.viewport().update()
        self.setAutoScroll(self.hasFocus())
        self.setCurrentIndex(self._index_of(selected))
        self.setAutoScroll(True)
        if self._in_play() != before:
            self._bring_into_sight()
        self._filling = False

    def _in_play(self) -> list[tuple[str, bool]]:
        return [(card.id, card.acting) for card in self.cards if card.acting or card.targeted]

    def _bring_into_sight(self) -> None:
        """Whoever is acting; if there is room, those who come next; and then the target."""
        acting = [at for at, card in enumerate(self.cards) if card.acting]
        targets = [at for at, card in enumerate(self.cards) if card.targeted]
        coming = [min(at + NEXT_IN_SIGHT, len(self.cards) - 1) for at in acting]
        for at in (*targets, *coming, *acting):
            self.scrollTo(self._model.index(at))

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
        gap = (
            under.row() + (point.y() > self.visualRect(under).center().y())
            if under.isValid()
            else len(self.cards)
        )
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QListView.State.NoState)
        self.moved.emit(self.cards[row].id, gap - (gap > row))
        self.viewport().update()
        self.dropped.emit()
