"""Drop-down lists."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.kit.wheel import NoWheel


class ComboBox(NoWheel, QComboBox):
    """A drop-down list that no long choice can make wide."""

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), scaled(80)), size.height())

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return QSize(min(size.width(), scaled(280)), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Ends a long choice in …, where Qt would cut through a letter."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - scaled(22) - 8
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, scaled(520)))
        super().showPopup()


def combo(name: str) -> QComboBox:
    """An empty drop-down list. `currentData()` is the chosen key; `activated` hears the user only."""
    box = ComboBox(maxVisibleItems=16)
    box.setAccessibleName(name)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    # A combo's own delegate ignores the style sheet.
    box.setItemDelegate(QStyledItemDelegate(box))
    return box


def fill_combo(box: QComboBox, options: Iterable[tuple[object, str]], current: object = None) -> None:
    """Sets the (key, label) options, without a signal. With no `current` the choice stays, if it is still offered."""
    wanted = list(options)
    keys = [key for key, _ in wanted]
    chosen = box.currentData() if current is None and None not in keys else current
    was_emptied = box.isEditable() and box.count() > 0 and not box.currentText()
    with QSignalBlocker(box):
        if wanted != [(box.itemData(index), box.itemText(index)) for index in range(box.count())]:
            box.clear()
            for key, text in wanted:
                box.addItem(text, key)
        box.setCurrentIndex(keys.index(chosen) if chosen in keys else 0)
        if box.isEditable() and (chosen or was_emptied) and chosen not in keys:
            box.setEditText(str(chosen or ""))  # The user is typing a choice of their own.
