"""A map's picture, ready to be drawn at any size."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

_SMALLEST_SIDE = 256


def _halved(image: QImage) -> QImage:
    size = (image.size() / 2).expandedTo(QSize(1, 1))
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


class Picture:
    """An image with its mip levels: copies that are each half as wide as the last. Any thread may make one."""

    def __init__(self, image: QImage, halved: Callable[[QImage], QImage] = _halved) -> None:
        formats = QImage.Format
        quickest = formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32
        self.levels = [image.convertToFormat(quickest)]
        while max((last := self.levels[-1]).width(), last.height()) > _SMALLEST_SIDE:
            self.levels.append(halved(last))

    def level_for(self, width: float) -> QImage:
        """The smallest copy that is at least so many pixels wide, or else the largest."""
        return next((one for one in reversed(self.levels) if one.width() >= width), self.levels[0])
