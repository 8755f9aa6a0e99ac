"""A map's picture as a file: what kind it is, whether all of it is there, and its DPI tag.

Qt decodes pictures. But it finds a large one damaged only after seconds, takes half a JPEG for a whole one, and gives
the screen's DPI for a picture with none. So the parts of the file are counted through here first.
"""

import re
import struct
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Literal

from cran_desktop.rules.core.errors import Refusal

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MAX_MEGABYTES = 120
MAX_MEGAPIXELS = 400
MAX_SIDE = 32_000
# Of a picture as the library keeps it.
STORED_SIDE = 6000
STORED_MEGABYTES = 8

Kind = Literal["PNG", "JPEG", "WebP"]
_PNG_START = b"\x89PNG\r\n\x1a\n"
_MOST_PARTS = 500_000
_CUT_SHORT = "The picture is damaged: it ends too soon, as if cut short."
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")  # But for those that belong among the pixels.
_AFTER_JPEG_PIXELS = b"\xc4\xcc\xd9\xda\xdb\xdc\xdd\xfe" + bytes(range(0xE0, 0xF0))
_INCH = 0.0254  # In metres.


@dataclass(frozen=True)
class PictureFile:
    """A PNG, JPEG or WebP file as the library keeps it. Its id is its digest, so equal pictures are one."""

    content: bytes = field(repr=False)

    @cached_property
    def id(self) -> str:
        return sha256(self.content).hexdigest()


def kind_of_picture(content: bytes) -> Kind | None:
    """What the first twelve bytes of a file say that it is."""
    if content.startswith(_PNG_START):
        return "PNG"
    if content.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    return "WebP" if content[:4] == b"RIFF" and content[8:12] == b"WEBP" else None


def check_pixels(width: int, height: int) -> None:
    """Raises Refusal for a picture of more pixels than the limits allow."""
    if max(width, height) > MAX_SIDE or width * height > MAX_MEGAPIXELS * 10**6:
        raise Refusal(
            f"The picture is too large, at {width:,} × {height:,} pixels: "
            f"the limits are {MAX_MEGAPIXELS} megapixels, and {MAX_SIDE:,} pixels each way."
        )


def checked_dpi(content: bytes) -> float | None:
    """The picture's DPI tag, if it has one. Raises Refusal unless it is a whole file within the limit."""
    if len(content) > MAX_MEGABYTES * 10**6:
        raise Refusal(f"The picture is too large: the limit is {MAX_MEGABYTES} MB.")
    kind = kind_of_picture(content)
    if kind is None:
        raise Refusal("The picture is damaged, or is not a PNG, JPEG or WebP picture.")
    if kind == "WebP":
        if int.from_bytes(content[4:8], "little") + 8 > len(content):
            raise Refusal(_CUT_SHORT)
        return None
    try:
        return _png_dpi(memoryview(content)) if kind == "PNG" else _jpeg_dpi(content)
    except struct.error:
        raise Refusal(_CUT_SHORT) from None


def _png_dpi(content: memoryview) -> float | None:
    """Goes through every chunk, to the last."""
    dpi = None
    at = len(_PNG_START)
    for _ in range(_MOST_PARTS):
        length, name = struct.unpack_from(">I4s", content, at)
        end = at + 8 + length
        (checksum,) = struct.unpack_from(">I", content, end)
        # A chunk that begins with a small letter is only a note, and the picture is whole without it.
        if not name[:1].islower() and zlib.crc32(content[at + 4 : end]) != checksum:
            raise Refusal("The picture is damaged: part of it does not match its checksum.")
        if name == b"IEND":
            return dpi
        if name == b"pHYs":
            dots, _, in_metres = struct.unpack_from(">IIB", content, at + 8)
            dpi = dots * _INCH if in_metres else None
        at = end + 4
    raise Refusal(f"The picture is damaged: it is in over {_MOST_PARTS:,} parts.")


def _jpeg_dpi(content: bytes) -> float | None:
    """Goes through the segments before the pixels, and then checks those."""
    dpi = None
    at = 2
    for _ in range(_MOST_PARTS):
        lead, marker, length = struct.unpack_from(">BBH", content, at)
        if lead != 0xFF or marker == 0xFF:  # Padding.
            at += 1
            continue
        if marker == 0xDA:
            _check_jpeg_pixels(content, at + 2 + length)
            return dpi
        if marker == 0xE0 and content.startswith(b"JFIF\0", at + 4):
            unit, dots = struct.unpack_from(">BH", content, at + 11)
            dpi = {1: dots, 2: dots * 2.54}.get(unit)
        at += 2 + length
    raise Refusal("The picture is damaged: its pixels cannot be found.")


def _check_jpeg_pixels(content: bytes, start: int) -> None:
    """JPEG has no checksum, but rubbish among its pixels soon looks like a marker that cannot be there."""
    marker = _JPEG_MARKER.search(content, start)
    if marker is None or content.find(b"\xff\xd9", marker.start()) < 0:
        raise Refusal(_CUT_SHORT)
    if marker[0][1] not in _AFTER_JPEG_PIXELS:
        raise Refusal("The picture is damaged: something else has been written among its pixels.")
