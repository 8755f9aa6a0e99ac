"""Giving a canvas the pictures of the maps that it shows."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage

from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.shared.ground.view import GroundView


class PictureFeed(QObject):
    """Answers a canvas from its workspace's loader, for as long as the canvas lasts.

    A picture that cannot be had is plain grey, and `failed` says why, which is for the GM.
    """

    failed = Signal(str)

    def __init__(self, canvas: GroundView, workspace: Workspace) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._loader = pictures_of(workspace)
        canvas.picture_wanted.connect(self._offer)
        self._loader.loaded.connect(self._offer)
        self._offer(canvas.state.scenery.picture)

    def _offer(self, picture_id: str) -> None:
        if picture_id != self._canvas.state.scenery.picture:
            return
        if picture := self._loader.picture(picture_id):
            self._canvas.show_picture(picture_id, picture)
        elif problem := self._loader.problem(picture_id):
            grey = QImage(1, 1, QImage.Format.Format_RGB32)
            grey.fill(Qt.GlobalColor.gray)
            self._canvas.show_picture(picture_id, Picture(grey))
            self.failed.emit(problem)
