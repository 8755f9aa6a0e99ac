"""Rolls made from the sheet, asked for beside the control that began them."""

from PySide6.QtWidgets import QPushButton, QSpinBox, QWidget

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.shared.sheet.rolls import ask_for_dice


def ask_rolls(anchor: QWidget, model: CranSheet, rolling: Rolling) -> None:
    ask_for_dice(anchor, rolling, model.preferences.shows_odds)


def on_enter(box: QSpinBox, default: QPushButton) -> None:
    """Makes Enter in the box press a button, since a popover, unlike a dialog, has no default one."""
    box.lineEdit().returnPressed.connect(default.click)
