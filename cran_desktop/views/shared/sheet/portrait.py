"""A sheet's portrait, chosen from a file or dropped on it."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QPushButton

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.shared.portraits import MAX_MEGABYTES, picture_filter, small_picture
from cran_desktop.views.kit import Avatar, add_action, attempt, pop_up_menu, row, set_tip
from cran_desktop.views.kit.file_dialogs import ask_to_open


class PortraitButton(QPushButton):
    """The picture at the head of a sheet, which is also the button that changes it."""

    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__(flat=True)
        self._model = model
        self.avatar = Avatar()
        self.avatar.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(self.avatar, margin=3))
        self.setAccessibleName("Portrait")
        self.setAcceptDrops(True)
        set_tip(self, f"Click to choose a picture, or drop one here (up to {MAX_MEGABYTES} MB).")
        self.clicked.connect(self._offer)

    def sizeHint(self) -> QSize:
        return self.avatar.sizeHint() + QSize(6, 6)

    def refresh(self) -> None:
        self.avatar.show_person(self._model.sheet.name, self._model.picture)

    def _offer(self) -> None:
        if not self._model.sheet.portrait:
            self._choose()
            return
        pop_up_menu(self, self._fill_menu, self.mapToGlobal(self.rect().bottomLeft()))

    def _fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Choose another picture…", self._choose)
        add_action(menu, "Remove the portrait", lambda: self._model.set_picture(None))

    def _choose(self) -> None:
        if chosen := ask_to_open(self, "Choose a portrait", picture_filter()):
            self._take(chosen[0])

    def _take(self, path: Path) -> None:
        attempt(self, lambda: self._model.set_picture(small_picture(path)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()[:1]))

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(Path(event.mimeData().urls()[0].toLocalFile()))
