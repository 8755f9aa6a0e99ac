"""Portraits for tests."""

import struct
import zlib
from base64 import b64encode
from random import Random

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage


def png(claimed_side=1):
    """One grey pixel in base 64, whatever its header claims."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", claimed_side, claimed_side, 8, 0, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0\x80")) + chunk(b"IEND", b"")
    return b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()


def photograph(seed=0):
    """An opaque picture with an alpha channel, as hard to compress as a photograph."""
    pixels = bytearray(Random(seed).randbytes(48 * 48 * 4))
    pixels[3::4] = b"\xff" * 48 * 48
    small = QImage(pixels, 48, 48, QImage.Format.Format_RGBA8888)
    return small.scaled(480, 480, mode=Qt.TransformationMode.SmoothTransformation)


def jpeg():
    """A photograph in base 64."""
    photograph().save(buffer := QBuffer(), "jpeg")
    return b64encode(buffer.data().data()).decode()
