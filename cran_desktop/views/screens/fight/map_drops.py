"""Giving a fight its map by a drop, a paste or a file."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from cran_desktop.exchange.files.map_files import is_map_file
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.maps.reading import MapSource, offers_map, sources_in
from cran_desktop.viewmodels.shared.dropped_files import files_in
from cran_desktop.views.kit import attempt
from cran_desktop.views.shared.maps import importing

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class MapDrops(QObject):
    """Takes the maps that are dropped or pasted on the screen, and on any of its fields that it is told to `watch`."""

    def __init__(self, screen: QWidget, model: FightModel) -> None:
        super().__init__(screen)
        self._screen = screen
        self._model = model
        screen.setAcceptDrops(True)
        self.watch(screen)

    def watch(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and event.type() in _DRAGS and _is_map(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                attempt(self._screen, lambda: self._take(event.mimeData()))
            return True
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if isinstance(event, QKeyEvent) and is_key and event.matches(QKeySequence.StandardKey.Paste):
            copied = QGuiApplication.clipboard().mimeData()
            # Copied cells come with a picture of themselves, and are meant for the field.
            if _is_map(copied) and (copied.hasUrls() or not copied.hasText()):
                attempt(self._screen, self.paste)
                return True
        return False

    def paste(self) -> None:
        copied = QGuiApplication.clipboard().mimeData()
        if not _is_map(copied):
            raise Refusal("There is no map to paste. Copy a picture or a map file first.")
        self._take(copied)

    def ask_for_file(self) -> None:
        self._import(importing.ask_for_map_files(self._screen))

    def _take(self, offered: QMimeData) -> None:
        self._import(sources_in(offered))

    def _import(self, sources: Sequence[MapSource]) -> None:
        receive = self._model.ground.map.receiver()
        importing.import_maps(self._screen, self._model.workspace, sources, lambda one: receive(one.map))


def _is_map(offered: QMimeData | None) -> bool:
    """Whether it has nothing but maps. Other files go on to the window, which opens them all."""
    if offered is None or not offers_map(offered):
        return False
    return all(map(is_map_file, files_in(offered)))
