"""Painting a small portrait beside a name."""

from base64 import b64decode
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from cran_desktop.views.kit.painting import rounded


def square_portrait(encoded: str) -> QImage | None:
    """A square cut from a portrait in base 64. Faces are nearer the top of a tall picture than its middle."""
    image = QImage.fromData(b64decode(encoded))
    if image.isNull():
        return None
    side = min(image.width(), image.height())
    return image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)


@lru_cache(maxsize=128)
def _of_size(encoded: str, pixels: int) -> QImage | None:
    square = square_portrait(encoded)
    return (
        None if square is None else square.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
    )


def paint_portrait(painter: QPainter, room: QRectF, encoded: str, gap: float, faint: bool = False) -> QRectF:
    """Paints a portrait at the left of the room, as high as that is. Returns the room that is left."""
    side = room.height()
    pixels = max(1, round(side * painter.device().devicePixelRatioF()))
    picture = _of_size(encoded, pixels) if encoded else None
    if picture is None:
        return room
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setOpacity(0.45 if faint else 1)
    onto = QTransform.fromTranslate(room.left(), room.top()).scale(side / pixels, side / pixels)
    painter.setTransform(onto, combine=True)
    painter.fillPath(rounded(QRectF(picture.rect()), pixels / 6), picture)
    painter.restore()
    return room.adjusted(side + gap, 0, 0, 0)
