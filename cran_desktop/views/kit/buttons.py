"""Buttons and ticks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QLabel,
    QMenu,
    QPushButton,
)

from cran_desktop.views.kit.autosave import flush_typing
from cran_desktop.views.kit.guards import attempt, guarded
from cran_desktop.views.kit.keys import ENTER, held_keys
from cran_desktop.views.kit.number_field import point_out_refused_number
from cran_desktop.views.kit.text import literal, set_role, set_tip
from cran_desktop.views.kit.theme import scaled


class Button(QPushButton):
    """A push button that Enter presses when it has the focus, in any window."""

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return size + QSize(scaled(4), 0) if self.menu() else size

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain_key = not held_keys(event)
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
    """A button whose action's Refusal is shown. `name` is for screen readers, where the text says too little.

    While a number typed in its window is refused, it leads there and does nothing else.
    """
    made = Button(literal(text))
    made.setFlat(flat)
    made.setAutoDefault(False)
    made.setAccessibleName(name)
    if primary:
        set_role(made, "primary")
    elif small:
        set_role(made, "small")
    set_tip(made, tip)
    if on_click:
        made.clicked.connect(guarded(made, partial(_press, made, on_click)))
    return made


def _press(pressed: QPushButton, on_click: Callable[[], object]) -> None:
    # On macOS a click leaves the focus in the field, whose typing the action must still see.
    was_in_sight = pressed.isVisible()
    flush_typing()
    if was_in_sight and not pressed.isVisible():
        return  # The typing took away what the button stood for.
    if pressed.isCheckable() or not point_out_refused_number(pressed.window()):
        on_click()


def menu_button(
    text: str,
    fill: Callable[[QMenu], object],
    *,
    primary: bool = False,
    flat: bool = False,
    name: str = "",
    tip: str = "",
) -> QPushButton:
    """A button with a menu, which is filled afresh each time it opens."""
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


def check(text: str, on_toggle: Callable[[bool], object] | None = None, *, tip: str = "") -> QCheckBox:
    """A tick box. `on_toggle` hears the user only, not `setChecked`, and its Refusal puts the tick back."""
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
