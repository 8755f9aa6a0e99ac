"""Buttons, menus and fields. None of them takes the mouse wheel, which scrolls the page instead."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QTabBar,
    QTabWidget,
    QWidget,
)

from cran_desktop.views.kit.editors import flush_typing, leaves_undo_to_app
from cran_desktop.views.kit.keys import ENTER
from cran_desktop.views.kit.layout import row
from cran_desktop.views.kit.messages import attempt, guarded
from cran_desktop.views.kit.text import allow, label, literal, set_role, set_tip
from cran_desktop.views.kit.theme import scaled


class Button(QPushButton):
    """Enter presses it when it has the focus, in any window."""

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return size + QSize(scaled(4), 0) if self.menu() else size

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain_key = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if plain_key and event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    *,
    primary: bool = False,
    flat: bool = False,
    small: bool = False,
    name: str = "",
    tip: str = "",
) -> QPushButton:
    """`name` is for screen readers, where the text alone says too little."""
    made = Button(literal(text))
    made.setFlat(flat)
    made.setAutoDefault(False)
    made.setAccessibleName(name)
    set_role(made, "primary" if primary else "small" if small else "")
    set_tip(made, tip)
    if on_click:
        # On macOS a click leaves the focus in the field, whose typing the action must still see.
        made.clicked.connect(flush_typing)
        made.clicked.connect(guarded(made, on_click))
    return made


def menu_button(
    text: str,
    fill: Callable[[QMenu], object],
    *,
    primary: bool = False,
    flat: bool = False,
    name: str = "",
    tip: str = "",
) -> QPushButton:
    """Its menu is filled afresh each time it opens."""
    made = button(text, primary=primary, flat=flat, name=name, tip=tip)
    menu = QMenu(made)

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(flush_typing)
    menu.aboutToShow.connect(refill)
    # The pointer leaves while the menu has it, so the button would stay lit.
    menu.aboutToHide.connect(lambda: made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    made.setMenu(menu)
    return made


def pop_up_menu(parent: QWidget, fill: Callable[[QMenu], object], at: QPoint) -> None:
    """`at` is on the screen. The menu deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(at)


def add_action(menu: QMenu, text: str, on_trigger: Callable[[], object], why_not: str = "") -> QAction:
    action = menu.addAction(literal(text))
    action.triggered.connect(guarded(menu, on_trigger))
    menu.setToolTipsVisible(True)
    allow(action, why_not)
    return action


def check(text: str, on_toggle: Callable[[bool], object] | None = None, *, tip: str = "") -> QCheckBox:
    """`on_toggle` hears the user only, not `setChecked`. A Refusal puts the tick back."""
    made = QCheckBox(literal(text))
    set_tip(made, tip)

    def toggled(checked: bool) -> None:
        if on_toggle and not attempt(made, lambda: on_toggle(checked)):
            made.setChecked(not checked)

    made.clicked.connect(toggled)
    return made


class Caption(QLabel):
    """The words of a tick or radio button, whose own text cannot wrap. It passes its clicks on."""

    def __init__(self, control: QAbstractButton, text: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._control = control
        self.setText(text)
        self.setMinimumWidth(1)
        control.setAccessibleName(text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._control.click()


class _NoWheel:
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SpinBox(_NoWheel, QSpinBox):
    def event(self, event: QEvent) -> bool:
        return leaves_undo_to_app(event) or super().event(event)


class DecimalSpinBox(_NoWheel, QDoubleSpinBox):
    def event(self, event: QEvent) -> bool:
        return leaves_undo_to_app(event) or super().event(event)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        point = self.locale().decimalPoint()
        return text.rstrip(self.locale().zeroDigit()).removesuffix(point) if point in text else text


class ComboBox(_NoWheel, QComboBox):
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


class TabBar(_NoWheel, QTabBar):
    pass


class Tabs(QTabWidget):
    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setTabBar(TabBar())
        self.tabBar().setAccessibleName(name)


def _prepare_spin(box: QSpinBox | QDoubleSpinBox, name: str, unit: str) -> None:
    box.setAccessibleName(name)
    box.setSuffix(f" {unit}" if unit else "")
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setKeyboardTracking(False)
    box.lineEdit().setTextMargins(7, 0, 0, 0)


def spin(name: str, low: int = 0, high: int = 1000, *, unit: str = "") -> QSpinBox:
    """`valueChanged` comes on Enter, a step or leaving, not for each digit. See `show_value`."""
    box = SpinBox()
    box.setRange(low, high)
    _prepare_spin(box, name, unit)
    if unit.endswith("s"):
        box.setProperty("plural", unit)
        box.valueChanged.connect(lambda: _fit_unit(box))
        _fit_unit(box)
    return box


def _fit_unit(box: QSpinBox) -> None:
    if plural := box.property("plural"):
        box.setSuffix(f" {plural[:-1] if box.value() == 1 else plural}")


def decimal_spin(
    name: str, low: float = 0, high: float = 1000, decimals: int = 2, *, unit: str = ""
) -> QDoubleSpinBox:
    box = DecimalSpinBox()
    box.setDecimals(decimals)
    box.setRange(low, high)
    _prepare_spin(box, name, unit)
    return box


def show_value(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    """Sets a spin box without a signal."""
    if box.value() != value:
        with QSignalBlocker(box):
            if isinstance(box, QSpinBox):
                box.setValue(int(value))
                _fit_unit(box)
            else:
                box.setValue(value)


def combo(name: str) -> QComboBox:
    """`currentData()` is the chosen key; `activated` hears the user only."""
    box = ComboBox(maxVisibleItems=16)
    box.setAccessibleName(name)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    # A combo's own delegate ignores the style sheet.
    box.setItemDelegate(QStyledItemDelegate(box))
    return box


def fill_combo(box: QComboBox, options: Iterable[tuple[object, str]], current: object = None) -> None:
    """Sends no signal. With no `current` the choice stays, if it is still offered."""
    wanted = list(options)
    keys = [key for key, _ in wanted]
    chosen = box.currentData() if current is None and None not in keys else current
    with QSignalBlocker(box):
        if wanted != [(box.itemData(index), box.itemText(index)) for index in range(box.count())]:
            box.clear()
            for key, text in wanted:
                box.addItem(text, key)
        box.setCurrentIndex(keys.index(chosen) if chosen in keys else 0)


class Stepper(QWidget):
    """− value +. It only asks: `on_step` gets −1 or +1, and the owner shows the result."""

    def __init__(self, name: str, on_step: Callable[[int], object]) -> None:
        super().__init__()
        self.minus = button("−", lambda: on_step(-1), small=True, name=f"Lower {name}")
        self.plus = button("+", lambda: on_step(1), small=True, name=f"Raise {name}")
        self.number = label(role="subtitle")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setMinimumWidth(scaled(24))
        self.setAccessibleName(name)
        self.setLayout(row(self.minus, (self.number, 1), self.plus, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_value(self, value: int | str, why_not_lower: str = "", why_not_higher: str = "") -> None:
        self.number.setText(str(value).replace("-", "−"))
        focused = [one for one in (self.minus, self.plus) if one.hasFocus()]
        allow(self.minus, why_not_lower)
        allow(self.plus, why_not_higher)
        # Otherwise the focus moves on, and one more Space would step the next number.
        if focused and not focused[0].isEnabled():
            self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if stepper := {"+": self.plus, "=": self.plus, "-": self.minus}.get(event.text()):
            stepper.click()
        else:
            super().keyPressEvent(event)
