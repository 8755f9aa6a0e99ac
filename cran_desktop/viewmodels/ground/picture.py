"""A map's picture, ready to be drawn at any size."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

_SMALLEST_SIDE = 256


class Picture:
    """An image with its mip levels: copies that are each half as wide as the last. Any thread may make one."""

    def __init__(self, image: QImage) -> None:
        formats = QImage.Format
        quickest = formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32
        self.levels = [image.convertToFormat(quickest)]
        while max((last := self.levels[-1]).width(), last.height()) > _SMALLEST_SIDE:
            self.levels.append(
                last.scaled(
                    max(1, last.width() // 2),
                    max(1, last.height() // 2),
                    Qt.AspectRatioMode.IgnoreAspectRatio,
                    Qt.TransformationMode.SmoothTransformation,
                )
            )

    def level_for(self, width: float) -> QImage:
        """The smallest copy that is at least so many pixels wide, or else the largest."""
        return next((one for one in reversed(self.levels) if one.width() >= width), self.levels[0])
