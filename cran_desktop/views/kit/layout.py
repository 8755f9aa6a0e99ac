"""Rows and columns."""

from enum import Enum

from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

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
    """A layout from left to right. Items are widgets, layouts, STRETCH, or (item, share of the spare room)."""
    box = QHBoxLayout()
    _fill(box, items, spacing, margin)
    return box


def column(*items: Item, spacing: int = GAP, margin: int = 0) -> QVBoxLayout:
    """A layout from top to bottom, of the same items as a `row`."""
    box = QVBoxLayout()
    _fill(box, items, spacing, margin)
    return box


def holder(layout: QLayout) -> QWidget:
    """A layout as a widget, which can be hidden or scrolled."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def outermost(widget: QWidget) -> QWidget:
    """The main window, also for a widget in one of its dialogs."""
    while parent := widget.parentWidget():
        widget = parent
    return widget


def divider() -> QFrame:
    """A thin line across a column."""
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


def stack(box: QBoxLayout, is_stacked: bool) -> None:
    """Turns a row into a column, or back."""
    box.setDirection(QBoxLayout.Direction.TopToBottom if is_stacked else QBoxLayout.Direction.LeftToRight)
