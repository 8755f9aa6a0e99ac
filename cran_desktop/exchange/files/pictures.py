"""Checking a portrait from a file, without unpacking its pixels."""

import base64
import struct
import zlib

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.records import Portrait

MAX_PORTRAIT_BYTES = 4 * 2**20
MAX_PORTRAIT_SIDE = 4096
_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8"
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)


def check_portrait(portrait: Portrait) -> None:
    if len(portrait.image) * 3 // 4 > MAX_PORTRAIT_BYTES:
        raise Refusal(f"A portrait is too large: the limit is {MAX_PORTRAIT_BYTES // 2**20} MiB.")
    try:
        image = base64.b64decode(portrait.image, validate=True)
        sides = _png_sides(image) if image.startswith(_PNG) else _jpeg_sides(image)
    except (ValueError, struct.error):
        raise Refusal("A portrait is damaged, or is not a PNG or JPEG picture.") from None
    if not all(0 < side <= MAX_PORTRAIT_SIDE for side in sides):
        raise Refusal(
            f"A portrait is {sides[0]} × {sides[1]} pixels: the limit is {MAX_PORTRAIT_SIDE} each way."
        )


def _png_sides(image: bytes) -> tuple[int, ...]:
    at = len(_PNG)
    kind = b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", image, at)
        end = at + 8 + length
        if struct.unpack_from(">I", image, end) != (zlib.crc32(image[at + 4 : end]),):
            raise ValueError
        at = end + 4
    return struct.unpack_from(">II", image, len(_PNG) + 8)


def _jpeg_sides(image: bytes) -> tuple[int, ...]:
    at = len(_JPEG)
    while image.startswith(_JPEG) and b"\xff\xd9" in image[-64:]:
        lead, kind, length, _, height, width = struct.unpack_from(">BBHBHH", image, at)
        if lead != 0xFF:
            break
        if kind in _JPEG_FRAMES:
            return width, height
        at += 2 + length
    raise ValueError
