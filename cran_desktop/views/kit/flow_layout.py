"""A layout that wraps like words."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QLayout,
    QLayoutItem,
    QWidget,
)


class FlowLayout(QLayout):
    """A layout that sets widgets like words, and goes on in a new line when one is full."""

    # By width. Qt asks several times in each pass.
    _known_places: dict[int, list[tuple[QLayoutItem, QRect]]] | None = None

    def __init__(self, parent: QWidget | None = None, spacing: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._known_places = None
        super().invalidate()

    def insert_widget(self, index: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(index, self._items.pop())
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known_places = None
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._extent(width).height()

    def sizeHint(self) -> QSize:
        return self._extent(1_000_000)

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        # One very long name must not widen the window.
        return QSize(min(size.width(), 120), size.height())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _extent(self, width: int) -> QSize:
        whole = QRect(0, 0, 0, 0)
        for _, place in self._places(width):
            whole = whole.united(place)
        return whole.size()

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        known = self._known_places or {}
        if width not in known:
            known[width] = self._work_out_places(width)
            self._known_places = known
        return known[width]

    def _work_out_places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        gap = self.spacing()
        lines: list[list[tuple[QLayoutItem, int, QSize]]] = []
        left = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            size.setWidth(min(size.width(), max(width, 1)))
            if not lines or left + size.width() > width:
                lines.append([])
                left = 0
            lines[-1].append((item, left, size))
            left += size.width() + gap
        places = []
        top = 0
        for line in lines:
            height = max(size.height() for _, _, size in line)
            places += [
                (item, QRect(QPoint(x, top + (height - size.height()) // 2), size)) for item, x, size in line
            ]
            top += height + gap
        return places


def flow(*widgets: QWidget, spacing: int = 6) -> FlowLayout:
    """A FlowLayout of these widgets."""
    layout = FlowLayout(spacing=spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout
