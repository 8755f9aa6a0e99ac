"""Rolls made from the sheet, asked for beside the control that began them."""

from PySide6.QtWidgets import QPushButton, QSpinBox, QWidget

from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.kit import Popover, toast
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.panel import PromptPanel


def ask_rolls(anchor: QWidget, model: CranSheet, rolling: Rolling) -> None:
    """Closing the popover before the last roll changes nothing."""
    window = anchor.window()

    def tell() -> None:
        assert rolling.progress.result
        [line, *_] = rolling.progress.result.lines
        toast(window, f"{line.text}\n{line.detail}".strip())

    rolling.begin()
    if rolling.progress.prompt is None:
        tell()
        return
    popover = Popover(anchor)
    panel = PromptPanel()
    panel.setMinimumWidth(scaled(380))
    panel.follow(rolling, model.preferences.shows_odds)
    popover.body.addWidget(panel)

    def close_when_over() -> None:
        if rolling.progress.prompt is None:
            popover.close()
            tell()

    rolling.progressed.connect(close_when_over)
    popover.open()
    panel.setFocus()


def on_enter(box: QSpinBox, default: QPushButton) -> None:
    """A popover, unlike a dialog, has no default button."""
    box.lineEdit().returnPressed.connect(default.click)
