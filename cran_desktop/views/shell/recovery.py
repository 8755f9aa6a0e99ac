"""The questions that are asked when the library does not open at the start."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.recovery import Obstacle, Remedy, open_library


def open_campaigns(path: Path) -> Campaigns | None:
    """The library's campaigns, or None if the user gives up."""
    result = open_library(path)
    while isinstance(result, Obstacle):
        remedy = _ask(result)
        if remedy is None:
            return None
        result = remedy.attempt()
    return result


def _ask(obstacle: Obstacle) -> Remedy | None:
    box = QMessageBox(QMessageBox.Icon.Warning, obstacle.title, obstacle.text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(one.text, QMessageBox.ButtonRole.AcceptRole) for one in obstacle.remedies]
    box.addButton("Quit", QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    box.exec()
    offered = zip(buttons, obstacle.remedies, strict=True)
    return next((remedy for button, remedy in offered if button is box.clickedButton()), None)
