"""Decoding, shrinking and compressing the pictures of maps. All of it can run on any thread.

Qt lets other Python threads run while it reads or writes a picture, but not while it scales or converts one. So that
is done in bands, between which the window goes on.
"""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter

from cran_desktop.exchange.maps import pictures
from cran_desktop.exchange.maps.pictures import MAX_MEGAPIXELS, STORED_MEGABYTES, STORED_SIDE, PictureFile
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.maps.progress import Progress

_KEPT_AS_IT_IS = 4 * 10**6  # In bytes: a file that is no larger, and is not shrunk, is not compressed again.
_QUALITIES = (86, 75, 60)
_BAND = 10**6  # In pixels.
_OPAQUE = bytes(range(250, 256))  # Scaling may round an opaque pixel's alpha down.
_MOST_BYTES_A_PIXEL = 8
_MOST_JPEG_PIXELS_A_BYTE = 512  # Each block of 64 takes at least a bit. Qt would make up the rest in grey.


class PictureReader:
    """A picture file whose header has been read. `size` is in pixels, the way up that it is shown.

    Raises Refusal if it is damaged or past the limits.
    """

    def __init__(self, content: bytes) -> None:
        self.dpi = pictures.checked_dpi(content)
        self._buffer = QBuffer()
        self._buffer.setData(content)
        self._reader = QImageReader(self._buffer)
        self._reader.setAutoTransform(True)
        size = self._reader.size()
        if size.isEmpty():
            raise Refusal("The picture is damaged: its header cannot be read, or gives an impossible size.")
        pictures.check_pixels(size.width(), size.height())
        is_jpeg = pictures.kind_of_picture(content) == "JPEG"
        if is_jpeg and size.width() * size.height() > len(content) * _MOST_JPEG_PIXELS_A_BYTE:
            raise Refusal("The picture is damaged: it has far fewer pixels than its header says.")
        is_turned = self._reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
        self.size = size.transposed() if is_turned else size

    def read(self, progress: Progress) -> QImage:
        """Its pixels, shrunk to the size that is stored, in a format that is quick to draw."""
        reader = self._reader
        buffer = self._buffer
        if needs_shrinking(self.size) and reader.supportsOption(QImageIOHandler.ImageOption.ScaledSize):
            reader.setScaledSize(_stored_size(reader.size()))
        # Qt's own limit is lower than ours, which has been checked.
        QImageReader.setAllocationLimit(MAX_MEGAPIXELS * _MOST_BYTES_A_PIXEL)
        progress.begin("unpacking", 0.6, lambda: buffer.pos() / buffer.size())
        image = reader.read()
        if image.isNull():
            raise Refusal(
                "The picture is damaged, or too large for this computer's memory: it cannot be unpacked."
            )
        return shrunk(image, progress)


def needs_shrinking(size: QSize) -> bool:
    return max(size.width(), size.height()) > STORED_SIDE


def _stored_size(size: QSize) -> QSize:
    if not needs_shrinking(size):
        return size
    return size.scaled(STORED_SIDE, STORED_SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def shrunk(image: QImage, progress: Progress) -> QImage:
    """The image at the size that is stored, in a format that is quick to draw."""
    progress.begin("shrinking", 0.8)
    size = _stored_size(image.size())
    if size != image.size() or image.format() != QImage.Format.Format_RGB32:
        image = _resized(image, size, progress)
    if image.hasAlphaChannel() and _is_opaque(image):
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)
    return image


def _bands(rows: int, pixels: int) -> Iterator[tuple[int, int]]:
    """The first row of each band and the one after its last, for work on so many pixels in all."""
    step = max(1, rows * _BAND // pixels)
    return ((top, min(top + step, rows)) for top in range(0, rows, step))


def _resized(image: QImage, size: QSize, progress: Progress) -> QImage:
    formats = QImage.Format
    wanted = formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32
    result = QImage(size, wanted)
    if result.isNull():
        raise Refusal("The picture is too large for this computer's memory.")
    pixels = memoryview(result.bits())
    row_bytes = result.bytesPerLine()
    ratio = image.height() / size.height()
    for top, bottom in _bands(size.height(), image.width() * image.height()):
        progress.reach(top / size.height())
        first = round(top * ratio)
        band = image.copy(0, first, image.width(), round(bottom * ratio) - first).convertToFormat(wanted)
        band = band.scaled(size.width(), bottom - top, mode=Qt.TransformationMode.SmoothTransformation)
        pixels[top * row_bytes : bottom * row_bytes] = band.constBits()
    return result


def _is_opaque(image: QImage) -> bool:
    """Map makers write an alpha channel whether or not they use it."""
    pixels = memoryview(image.constBits())
    row_bytes = image.bytesPerLine()
    return not any(
        bytes(pixels[top * row_bytes : bottom * row_bytes])[3::4].translate(None, _OPAQUE)
        for top, bottom in _bands(image.height(), image.width() * image.height())
    )


def stored_picture(content: bytes, reader: PictureReader, progress: Progress) -> PictureFile:
    """A picture file as the library keeps it, once all of it has been found readable."""
    image = reader.read(progress)
    if len(content) <= _KEPT_AS_IT_IS and not needs_shrinking(reader.size):
        return PictureFile(content)
    return compressed(image, progress)


def compressed(image: QImage, progress: Progress) -> PictureFile:
    """JPEG, or WebP if some of it is transparent. What is too large loses quality, and then pixels."""
    progress.begin("compressing", 1)
    qualities: Iterable[int] = _QUALITIES
    while True:
        for quality in qualities:
            progress.reach(0.5)
            buffer = QBuffer()
            writer = QImageWriter(buffer, b"webp" if image.hasAlphaChannel() else b"jpeg")
            writer.setQuality(quality)
            writer.setOptimizedWrite(True)
            if not writer.write(image):
                raise Refusal(f"The picture cannot be compressed: {writer.errorString()}.")
            if buffer.size() <= STORED_MEGABYTES * 10**6:
                return PictureFile(bytes(buffer.data().data()))
        image = _resized(image, (image.size() * 0.75).expandedTo(QSize(1, 1)), progress)
        qualities = _QUALITIES[-1:]


def ready_to_draw(stored: PictureFile, progress: Progress) -> Picture:
    """A stored picture, decoded and with its mip levels."""

    def halved(image: QImage) -> QImage:
        return _resized(image, (image.size() / 2).expandedTo(QSize(1, 1)), progress)

    return Picture(PictureReader(stored.content).read(progress), halved)


def check_stored(picture: PictureFile) -> None:
    """Raises Refusal unless it is a whole file of a size that a library keeps. It is not unpacked."""
    size = PictureReader(picture.content).size
    if needs_shrinking(size):
        raise Refusal(
            f"A map's picture is {size.width():,} × {size.height():,} pixels: "
            f"the limit in a campaign file is {STORED_SIDE:,} each way."
        )
