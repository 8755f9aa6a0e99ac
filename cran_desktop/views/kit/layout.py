"""Rows, columns and cards."""

from enum import Enum
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from cran_desktop.views.kit.text import ElidedLabel, label

GAP = 8
CARD_GAP = 10


class _Stretch(Enum):
    STRETCH = 1


STRETCH = _Stretch.STRETCH
Item = QWidget | QLayout | _Stretch | tuple[QWidget | QLayout, int]


def _fill(box: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> None:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        content, share = item if isinstance(item, tuple) else (item, 0)
        if isinstance(content, QWidget):
            box.addWidget(content, share)
        elif isinstance(content, QLayout):
            box.addLayout(content, share)
        else:
            box.addStretch(1)


def row(*items: Item, spacing: int = GAP, margin: int = 0) -> QHBoxLayout:
    """Items are widgets, layouts, STRETCH, or (item, share of the spare room)."""
    box = QHBoxLayout()
    _fill(box, items, spacing, margin)
    return box


def column(*items: Item, spacing: int = GAP, margin: int = 0) -> QVBoxLayout:
    box = QVBoxLayout()
    _fill(box, items, spacing, margin)
    return box


def holder(layout: QLayout) -> QWidget:
    """A layout as a widget, which can be hidden or scrolled."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def tab_through(after: QWidget, newcomer: QWidget) -> None:
    """Puts a widget made late where it belongs in the tab order; Qt would put it last."""
    stops = [
        one
        for one in (newcomer, *newcomer.findChildren(QWidget))
        if one.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not one.focusProxy()
        and one.window() is after.window()
    ]
    for first, second in pairwise([after, *stops]):
        QWidget.setTabOrder(first, second)


def divider() -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    return line


def clear(layout: QLayout) -> None:
    """Deletes all that the layout holds. Safe in a slot of one of those widgets."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()


class FlowLayout(QLayout):
    """Lays widgets out like words, going on in a new line when one is full."""

    def __init__(self, parent: QWidget | None = None, spacing: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def insert_widget(self, index: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(index, self._items.pop())

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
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
    layout = FlowLayout(spacing=spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


class Card(QFrame):
    """A panel under a small heading. Add to `body`; `header` is the heading's row."""

    def __init__(self, title: str = "", *corner_widgets: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading = ElidedLabel(role="heading")
        self.header = row((self.heading, 1), *corner_widgets, spacing=6)
        self.body = column()
        self._whole = column(self.header, (self.body, 1), margin=12)
        self.setLayout(self._whole)
        self.set_title(title)

    def add_above_heading(self, widget: QWidget) -> None:
        self._whole.insertWidget(0, widget)

    def set_title(self, title: str) -> None:
        self.heading.setText(title)
        self.heading.setVisible(bool(title) or self.header.count() > 1)
        self.setAccessibleName(title)


class _Scrolled(QScrollArea):
    def minimumSizeHint(self) -> QSize:
        """Wide enough for the content, since it cannot scroll sideways."""
        content = self.widget()
        needed = content.minimumSizeHint().width() if content else 0
        return QSize(needed + self.verticalScrollBar().sizeHint().width(), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    """Scrolls up and down only, and lets the surface behind it show."""
    widget = content if isinstance(content, QWidget) else holder(content)
    area = _Scrolled(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


class EmptyState(QWidget):
    """Stands where there is nothing yet, and says what to do next."""

    def __init__(self, title: str, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title = label(title, "subtitle", wrap=True)
        self.text = label(text, "muted", wrap=True)
        for line in (self.title, self.text):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(
            column(STRETCH, self.title, self.text, row(STRETCH, *buttons, STRETCH), STRETCH, margin=12)
        )

    def set_text(self, title: str, text: str = "") -> None:
        self.title.setText(title)
        self.text.setText(text)
