"""Portraits as pictures: making one from a file, keeping it small, and checking those that arrive.

Qt does the decoding, since it is what will draw them and is in the bundle anyway.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Portrait

# For a picture that is chosen as a portrait.
MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 60
# For the portraits in a file.
MAX_SIDE = 4096
MAX_MEGAPIXELS_IN_FILE = 1000

STORED_SIDE = 480
STORED_BYTES = 81_000
_OPAQUE = 250  # Of 255. Scaling may round an opaque pixel down.
_CHOOSABLE = ("png", "jpg", "jpeg", "webp", "heic", "heif", "gif", "bmp", "tif", "tiff")
# Qt draws what there is of a JPEG that is cut short, so each kind's last mark is looked for.
_ENDINGS = {b"png": b"IEND", b"jpeg": b"\xff\xd9"}
_DAMAGED = "A portrait is damaged, or is not a PNG or JPEG picture."


def picture_filter() -> str:
    """The name filter for choosing a portrait: the usual kinds of picture that can be read on this computer."""
    readable = {bytes(one.data()).decode() for one in QImageReader.supportedImageFormats()}
    return f"Pictures ({' '.join(f'*.{one}' for one in _CHOOSABLE if one in readable)})"


def small_picture(path: Path) -> bytes:
    """A picture file as a portrait stores it."""
    return stored_picture(read_picture(path))


def read_picture(path: Path) -> QImage:
    """The picture in a file. Raises Refusal, naming it, if it is no picture or past the limits."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    if not reader.canRead():
        raise Refusal(f"“{path.name}” is not a picture that can be read. Choose a PNG, JPEG or WebP file.")
    size = reader.size()
    if path.stat().st_size > MAX_MEGABYTES * 10**6 or size.width() * size.height() > MAX_MEGAPIXELS * 10**6:
        raise Refusal(
            f"“{path.name}” is too large. A picture may have {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels."
        )
    image = reader.read()
    if image.isNull():
        raise Refusal(f"“{path.name}” is damaged, and cannot be read as a picture.")
    return image


def kept_small(portrait: Portrait) -> Portrait:
    """The portrait as it would be stored today, if it is larger. Format 1 kept opaque pictures as large PNGs."""
    if len(portrait.image) * 3 // 4 <= STORED_BYTES:
        return portrait
    image = QImage.fromData(b64decode(portrait.image))
    return portrait if image.isNull() else replace(portrait, image=b64encode(stored_picture(image)).decode())


def stored_picture(image: QImage, side: int = STORED_SIDE, most_bytes: int = STORED_BYTES) -> bytes:
    """JPEG, unless some of it is transparent. What is still too large gets fewer pixels."""
    while True:
        if max(image.width(), image.height()) > side:
            image = image.scaled(
                side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        image = _without_metadata(image)
        buffer = QBuffer()
        is_opaque = min(bytes(image.constBits())[3::4]) >= _OPAQUE
        QImageWriter(buffer, b"jpeg" if is_opaque else b"png").write(image)
        if buffer.size() <= most_bytes:
            return bytes(buffer.data().data())
        side = side * 3 // 4


def _without_metadata(image: QImage) -> QImage:
    """Just the pixels, as red, green, blue and alpha. Qt would write comments and profiles out again."""
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace.NamedColorSpace.SRgb)
    pixels = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return QImage(pixels.constBits(), pixels.width(), pixels.height(), pixels.format()).copy()


def check_portraits(portraits: Iterable[Portrait]) -> None:
    """Raises Refusal unless each is a whole PNG or JPEG picture within the limits."""
    buffers = []
    pixels = 0
    for portrait in portraits:
        buffer = QBuffer()
        try:
            buffer.setData(b64decode(portrait.image, validate=True))
        except ValueError:
            raise Refusal(_DAMAGED) from None
        size = _size_of(buffer)
        pixels += size.width() * size.height()
        buffers.append(buffer)
    if pixels > MAX_MEGAPIXELS_IN_FILE * 10**6:
        raise Refusal(
            f"The portraits are too large: the limit is {MAX_MEGAPIXELS_IN_FILE:,} megapixels in all."
        )
    if any(QImage.fromData(buffer.data()).isNull() for buffer in buffers):
        raise Refusal(_DAMAGED)


def _size_of(buffer: QBuffer) -> QSize:
    """The picture's size, from its header alone, so that a huge one is refused before it is unpacked."""
    reader = QImageReader(buffer)
    ending = _ENDINGS.get(bytes(reader.format().data()))
    if not (ending and buffer.data().contains(ending)) or (size := reader.size()).isEmpty():
        raise Refusal(_DAMAGED)
    if max(size.width(), size.height()) > MAX_SIDE:
        raise Refusal(
            f"A portrait is {size.width()} × {size.height()} pixels: the limit is {MAX_SIDE} each way."
        )
    return size
