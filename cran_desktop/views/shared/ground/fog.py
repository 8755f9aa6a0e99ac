"""Drawing the fog, from a mask of reduced size that each new area is added to."""

import math

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.ground.state import FogArea, FogState
from cran_desktop.views.shared.ground.strokes import NO_PEN, polygon

_FINEST = 16  # Pixels of the mask to a metre.
_LONGEST_SIDE = 2560
_SAVED_EVERY = 12  # Areas. An undo starts again from the last mask that was saved.
_MOST_SAVED = 3
_BORDER = 4  # Pixels round a patch, for its edge to be worked out from.
_MODES = QPainter.CompositionMode


class FogMask:
    """The fog as a picture that is opaque where it lies. Outside the picture it lies everywhere."""

    def __init__(self, fog: FogState) -> None:
        self.extent = fog.extent
        width = fog.extent.right - fog.extent.left
        height = fog.extent.bottom - fog.extent.top
        self._density = min(_FINEST, _LONGEST_SIDE / max(width, height))
        self._mask = QImage(
            math.ceil(width * self._density), math.ceil(height * self._density), QImage.Format.Format_Alpha8
        )
        self._areas: tuple[FogArea, ...] | None = None
        self._saved: list[tuple[tuple[FogArea, ...], QImage]] = []

    def show(self, areas: tuple[FogArea, ...]) -> None:
        """Brings the mask up to date, drawing as few of the areas as it can."""
        if self._areas is None or areas[: len(self._areas)] != self._areas:
            self._saved = [one for one in self._saved if areas[: len(one[0])] == one[0]]
            if self._saved:
                self._areas = self._saved[-1][0]
                self._mask = self._saved[-1][1].copy()
            else:
                self._areas = ()
                self._mask.fill(Qt.GlobalColor.black)
        for count in range(len(self._areas) + 1, len(areas) + 1):
            self._add(areas[count - 1])
            if count % _SAVED_EVERY == 0 and len(areas) - count < _SAVED_EVERY * _MOST_SAVED:
                self._saved = [*self._saved, (areas[:count], self._mask.copy())][-_MOST_SAVED:]
        self._areas = areas

    def _add(self, area: FogArea) -> None:
        with QPainter(self._mask) as painter:
            painter.setCompositionMode(_MODES.CompositionMode_Source)
            painter.setPen(NO_PEN)
            painter.setBrush(Qt.GlobalColor.transparent if area.lifted else Qt.GlobalColor.black)
            painter.scale(self._density, self._density)
            painter.translate(-self.extent.left, -self.extent.top)
            painter.drawPolygon(polygon(area.corners))

    def covers(self, point: Point) -> bool:
        x = math.floor((point[0] - self.extent.left) * self._density)
        y = math.floor((point[1] - self.extent.top) * self._density)
        return not self._mask.valid(x, y) or self._mask.pixelColor(x, y).alpha() > 0

    def patch(self, area: QRectF, scale: float) -> "Patch":
        """The part of the mask for an area of the canvas, with no more pixels than that has."""
        step = math.ceil(self._density / scale)
        pixel = step * scale / self._density
        corner = QPointF(self.extent.left, self.extent.top) * scale
        local = QRectF((area.topLeft() - corner) / pixel, area.size() / pixel)
        part = local.toAlignedRect().adjusted(-_BORDER, -_BORDER, _BORDER, _BORDER)
        if step == 1 and self._mask.rect().contains(part):
            image = self._mask.copy(part)
        else:
            image = QImage(part.size(), QImage.Format.Format_Alpha8)
            image.fill(Qt.GlobalColor.black)
            with QPainter(image) as painter:
                painter.setCompositionMode(_MODES.CompositionMode_Source)
                painter.translate(-part.topLeft())
                painter.scale(1 / step, 1 / step)
                painter.drawImage(0, 0, self._mask)
        return Patch(
            image, QRectF(corner + QPointF(part.topLeft()) * pixel, QRectF(part).size() * pixel), pixel
        )


class Patch:
    """A part of the mask, with its `place` on the canvas, where each of its pixels is `pixel` wide."""

    def __init__(self, image: QImage, place: QRectF, pixel: float) -> None:
        self.image = image
        self.place = place
        self.pixel = pixel
        # Rows are padded with bytes that mean nothing.
        data = bytes(image.constBits())
        width = image.width()
        self.content = b"".join(data[at : at + width] for at in range(0, len(data), image.bytesPerLine()))

    @property
    def is_clear(self) -> bool:
        return b"\xff" not in self.content

    @property
    def is_covered(self) -> bool:
        return b"\x00" not in self.content

    def draw(self, painter: QPainter, shade: QColor) -> None:
        """Draws the fog. It is grown first, so that its soft edge lies wholly over what has been seen."""
        if self.is_covered:
            painter.fillRect(self.place, shade)
            return
        fog = _grown(_grown(self.image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), 1), 0.4)
        with QPainter(fog) as tinting:
            tinting.setCompositionMode(_MODES.CompositionMode_SourceIn)
            tinting.fillRect(QRect(0, 0, fog.width(), fog.height()), shade)
        painter.drawImage(self.place, fog)

    def erase(self, painter: QPainter) -> None:
        """Rubs out whatever the painter has drawn under the fog."""
        painter.setCompositionMode(_MODES.CompositionMode_DestinationOut)
        is_coarse = self.pixel * painter.device().devicePixelRatioF() > 2
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_coarse)
        painter.drawImage(self.place, self.image)


def _grown(image: QImage, opacity: float) -> QImage:
    """An image with a copy of itself one pixel off in every direction."""
    for x, y in ((1, 0), (0, 1)):
        before = image.copy()
        with QPainter(image) as painter:
            painter.setOpacity(opacity)
            painter.drawImage(x, y, before)
            painter.drawImage(-x, -y, before)
    return image
