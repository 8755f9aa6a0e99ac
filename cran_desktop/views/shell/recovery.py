"""Opening the library, and what is offered when that fails."""

from contextlib import ExitStack, closing
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.storage import backups
from cran_desktop.storage.database import LibraryDamaged
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.shell.backups import when


def open_campaigns(path: Path) -> Campaigns | None:
    """None if the user gives up. The library is then as it was found."""
    while True:
        try:
            try:
                return _open(path)
            except LibraryDamaged as damage:
                if not _recover(path, str(damage)):
                    return None
        except Refusal as refusal:
            if not _agrees("The library cannot be opened", str(refusal), "Try again"):
                return None


def _open(path: Path) -> Campaigns:
    with ExitStack() as on_failure:
        campaigns = Campaigns(on_failure.enter_context(closing(Library(path))))
        on_failure.pop_all()
    return campaigns


def _recover(path: Path, damage: str) -> bool:
    backup = next(filter(backups.is_sound, backups.listed(path)), None)
    news = f"The newest sound backup is from {when(backup)}." if backup else "There is no sound backup."
    text = f"{damage}\n\n{news} The damaged file will be kept beside the new one, under another name."
    if not _agrees(
        "The library is damaged", text, "Restore that backup" if backup else "Start an empty library"
    ):
        return False
    backups.set_aside(path)
    if backup:
        backups.put_back(backup, path)
    return True


def _agrees(title: str, text: str, offer: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Warning, title, text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    accept = box.addButton(offer, QMessageBox.ButtonRole.AcceptRole)
    box.addButton("Quit", QMessageBox.ButtonRole.RejectRole)
    box.exec()
    return box.clickedButton() is accept
