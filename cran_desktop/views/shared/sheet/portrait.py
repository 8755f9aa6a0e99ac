"""A sheet's portrait: chosen from a file or dropped on it, and stored small."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImageReader, QImageWriter
from PySide6.QtWidgets import QMenu, QPushButton

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import Avatar, add_action, attempt, pop_up_menu, row, set_tip
from cran_desktop.views.kit.file_dialogs import ask_to_open

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 60
STORED_SIZE = QSize(480, 480)


def small_picture(path: Path) -> bytes:
    """Raises Refusal, naming the file, if it is no picture or is past the limits."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    if not reader.canRead():
        raise Refusal(f"“{path.name}” is not a picture that can be read. Choose a PNG or JPEG file.")
    size = reader.size()
    if path.stat().st_size > MAX_MEGABYTES * 10**6 or size.width() * size.height() > MAX_MEGAPIXELS * 10**6:
        raise Refusal(
            f"“{path.name}” is too large. A portrait may have {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels."
        )
    image = reader.read()
    if image.isNull():
        raise Refusal(f"“{path.name}” is damaged, and cannot be read as a picture.")
    image = image.scaled(
        image.size().boundedTo(STORED_SIZE),
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    stored = QBuffer()
    QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg").write(image)
    return bytes(stored.data().data())


class PortraitButton(QPushButton):
    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__(flat=True)
        self._model = model
        self.avatar = Avatar()
        self.avatar.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(self.avatar, margin=3))
        self.setAccessibleName("Portrait")
        self.setAcceptDrops(True)
        set_tip(self, f"Click to choose a picture, or drop one here (PNG or JPEG, up to {MAX_MEGABYTES} MB).")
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
        if chosen := ask_to_open(self, "Choose a portrait", "Pictures (*.png *.jpg *.jpeg *.gif *.bmp)"):
            self._take(chosen[0])

    def _take(self, path: Path) -> None:
        attempt(self, lambda: self._model.set_picture(small_picture(path)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()[:1]))

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(Path(event.mimeData().urls()[0].toLocalFile()))
