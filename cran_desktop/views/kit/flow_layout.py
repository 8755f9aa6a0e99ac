"""A layout that wraps like words."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import (
    QLayout,
    QLayoutItem,
    QWidget,
)


class _Place(NamedTuple):
    item: QLayoutItem
    left: int
    top: int
    width: int
    height: int


class FlowLayout(QLayout):
    """A layout that sets widgets like words, and goes on in a new line when one is full."""

    # Qt asks several times in each pass, at several widths.
    _known_sizes: list[tuple[QLayoutItem, int, int]] | None = None

    def __init__(self, parent: QWidget | None = None, spacing: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._known_sizes = None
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
        self._known_sizes = None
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
        left = rect.left()
        top = rect.top()
        for place in self._places(rect.width()):
            place.item.setGeometry(QRect(left + place.left, top + place.top, place.width, place.height))

    def _extent(self, width: int) -> QSize:
        places = self._places(width)
        right = max([place.left + place.width for place in places], default=0)
        bottom = max([place.top + place.height for place in places], default=0)
        return QSize(right, bottom)

    def _sizes(self) -> list[tuple[QLayoutItem, int, int]]:
        """Each item that shows, with the width and height that it wants."""
        if self._known_sizes is None:
            hints = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
            self._known_sizes = [(item, hint.width(), hint.height()) for item, hint in hints]
        return self._known_sizes

    def _places(self, room: int) -> list[_Place]:
        gap = self.spacing()
        lines: list[list[tuple[QLayoutItem, int, int, int]]] = []
        left = 0
        for item, wanted_width, height in self._sizes():
            width = min(wanted_width, max(room, 1))
            if not lines or left + width > room:
                lines.append([])
                left = 0
            lines[-1].append((item, left, width, height))
            left += width + gap
        places = []
        top = 0
        for line in lines:
            tallest = max([height for *_, height in line])
            for item, left, width, height in line:
                places.append(_Place(item, left, top + (tallest - height) // 2, width, height))
            top += tallest + gap
        return places


def flow(*widgets: QWidget, spacing: int = 6) -> FlowLayout:
    """A FlowLayout of these widgets."""
    layout = FlowLayout(spacing=spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout
